// What kept sound drivers from their work.

#include "core/analysis/findings/excuse_advice.h"
#include "core/analysis/findings/rules.h"
#include "core/base/units.h"
#include "core/catalog/blame.h"

namespace clscope::analysis {
namespace {

/// All the work that one hindrance stopped, on one device or driver.
struct Hindered {
    Excuse excuse;
    Strings tasks;
};

void noteHindered(std::vector<Hindered>& all, const std::optional<Excuse>& excuse, const std::string& task) {
    if (!excuse) return;
    auto same =
        std::ranges::find(all, excuse->hindrance, [](const Hindered& each) { return each.excuse.hindrance; });
    if (same == all.end()) same = all.insert(same, {*excuse});
    same->excuse.cured = same->excuse.cured || excuse->cured;
    if (!task.empty()) same->tasks.push_back(task);
}

/// `subject` is a device's or a driver's label; empty for the run as a whole.
Finding hinderedFinding(const Report& report, const Hindered& hindered, const std::string& subject) {
    const Excuse& excuse = hindered.excuse;
    Finding finding = adviceFor(report.host, excuse);
    const std::string reason = reasonOf(excuse);
    if (subject.empty()) {
        finding.summary = capitalised(reason) + ".";
    } else if (hindered.tasks.empty()) {
        finding.summary = formatText("{} could not be asked everything: {}.", subject, reason);
    } else {
        finding.summary =
            formatText("{} was not judged on {}: {}.", subject, listed(hindered.tasks, 3), reason);
    }
    finding.evidence = excuse.what;
    if (!excuse.words.empty()) finding.evidence += "\nThe driver printed:\n" + excuse.words;
    if (excuse.cured) finding.evidence += "\nAnother POCL_CACHE_DIR was tried, and it worked.";
    return finding;
}

std::vector<Hindered> hindrancesOf(const Device& device) {
    std::vector<Hindered> all;
    for (const CheckResult& check : device.checks) noteHindered(all, check.excuse, check.id);
    for (const BenchmarkResult& benchmark : device.benchmarks)
        noteHindered(all, benchmark.excuse, benchmark.id);
    for (const auto& [name, cause] : device.causes) {
        const auto complaint = device.unanswered.find(name);
        if (catalog::isLegalRefusal(cause) && complaint != device.unanswered.end())
            noteHindered(all, Excuse{.what = formatText("{}: {}.", name, complaint->second)}, "");
    }
    return all;
}

Finding slowStart(const std::string& label, double seconds) {
    return {.id = "driver.slow_start",
            .summary = formatText("{} takes {} s to start, and every OpenCL program waits for it.", label,
                                  formatFigure(seconds)),
            .evidence = "It answered in the end, so this is no fault.",
            .fix =
                "On NVIDIA, turn on persistence mode with nvidia-smi -pm 1. Give clscope no --timeout, or a "
                "longer one than this."};
}

}  // namespace

void environmentRules(const Report& report, Findings& found) {
    std::vector<Hindered> general;
    for (const Excuse& excuse : report.excuses) {
        const auto saysIt = [&](const Driver& each) {
            return each.excuse && each.excuse->hindrance == excuse.hindrance;
        };
        if (std::ranges::none_of(report.drivers, saysIt)) noteHindered(general, excuse, "");
    }
    for (const Hindered& each : general) found.push_back(hinderedFinding(report, each, ""));
    for (std::size_t index = 0; index < report.drivers.size(); ++index) {
        const Driver& driver = report.drivers[index];
        if (driver.excuse)
            found.emplace_back(hinderedFinding(report, {*driver.excuse}, driverLabel(report, index))).driver =
                index;
        if (driver.startSeconds)
            found.emplace_back(slowStart(driverLabel(report, index), *driver.startSeconds)).driver = index;
    }
    Strings labels;
    for (std::size_t index = 0; index < report.devices.size(); ++index) {
        for (const Hindered& each : hindrancesOf(report.devices[index])) {
            if (labels.empty()) labels = deviceLabels(report);
            found.emplace_back(hinderedFinding(report, each, labels[index])).device = index;
        }
    }
}

}  // namespace clscope::analysis
