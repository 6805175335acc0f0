#include "core/analysis/findings/findings.h"

#include "core/analysis/findings/rules.h"

namespace clscope::analysis {

std::vector<Finding> findings(const Report& report) {
    Findings found;
    for (const auto rules : {loaderRules, driverRules, clashRules, machineRules, deviceRules})
        rules(report, found);
    for (Finding& finding : found) {
        finding.evidence = trimmed(finding.evidence);
        if (finding.command.starts_with("reg "))
            finding.fix += " The command needs an administrator's terminal.";
        if (!finding.command.empty()) finding.fix += "\n" + finding.command;
        if (finding.device && !finding.driver)
            finding.driver = report.platformOf(report.devices[*finding.device]).driver;
    }
    std::ranges::stable_sort(found, {}, &Finding::severity);
    return found;
}

}  // namespace clscope::analysis
