#include "core/formats/export/run_evidence.h"

#include "core/analysis/devices/choose_devices.h"
#include "core/analysis/findings/findings.h"

namespace clscope::exporting {

Report evidenceOf(const KernelRun& run, Report machine) {
    std::vector<std::size_t> guilty;
    for (const DeviceRun& each : run.runs) {
        if (!each.proof) continue;
        guilty.push_back(each.device);
        machine.devices.at(each.device).checks = {*each.proof};
    }
    machine.findings = analysis::findings(machine);
    return analysis::keepDevices(std::move(machine), guilty);
}

}  // namespace clscope::exporting
