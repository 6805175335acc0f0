// Drivers that work alone, and not in the company that programs put them in.

#include "core/analysis/devices/visibility.h"
#include "core/analysis/findings/rules.h"

namespace clscope::analysis {
namespace {

void pairs(const Report& report, Findings& found) {
    std::vector<Numbers> told;
    for (const Trial& trial : report.trials) {
        Numbers pair = trial.drivers;
        std::ranges::sort(pair);
        if (trial.kind != TrialKind::Pair || pair.size() != 2 || includes(told, pair)) continue;
        told.push_back(pair);
        const std::string first = driverLabel(report, trial.drivers[0]);
        const std::string second = driverLabel(report, trial.drivers[1]);
        found.push_back(
            {.id = "driver.clash",
             .severity = Severity::Error,
             .driver = trial.drivers[0],
             .summary = formatText(
                 "{} and {} each work alone, but not in one process, which is how programs load them.", first,
                 second),
             .evidence = trial.detail.empty()
                             ? formatText("With {} loaded too, {} loses its devices.", second, first)
                             : trial.detail,
             .fix = wordingFor(report.host).separateDrivers,
             .command = disableCommand(report.drivers[trial.drivers[1]])});
    }
}

/// What is left when no pair is to blame.
void wholeSet(const Report& report, Findings& found) {
    if (report.trial(TrialKind::Pair) || oneDriverStopsAll(report) || !report.enumerated) return;
    const auto add = [&](std::optional<std::size_t> driver, std::string summary, std::string evidence) {
        found.push_back(
            {.id = "driver.clash",
             .severity = Severity::Warning,
             .driver = driver,
             .summary = std::move(summary),
             .evidence = std::move(evidence),
             .fix = "Turn off the drivers that you do not need, one at a time, or try another loader."});
    };
    for (const Trial& trial : report.trials) {
        if (trial.kind == TrialKind::Together && trial.ending != Ending::Finished) {
            add(std::nullopt,
                "Each driver works alone, but a program that loads them all through the loader dies.",
                trial.detail);
        }
        if (trial.kind == TrialKind::TogetherRun && !trial.detail.empty() && !trial.drivers.empty()) {
            add(trial.drivers[0],
                formatText("{} runs kernels alone, but not with all drivers loaded.",
                           driverLabel(report, trial.drivers[0])),
                trial.detail);
        }
    }
}

void notThroughLoader(const Report& report, std::size_t driver, Findings& found) {
    const Trial* together = report.trial(TrialKind::Together);
    if (!together || together->ending != Ending::Finished || !report.enumerated ||
        !losesDevices(report, *together, driver))
        return;
    if (std::ranges::any_of(report.trials, [&](const Trial& each) {
            return each.kind == TrialKind::Pair && includes(each.drivers, driver);
        }))
        return;
    found.push_back(
        {.id = "loader.drops_driver",
         .severity = Severity::Warning,
         .driver = driver,
         .summary =
             formatText("{} works when loaded directly, but programs do not get its devices from the loader.",
                        driverLabel(report, driver)),
         .evidence = formatText("{} lists {}.", loaderLabel(report.loader.value_or(Loader{})),
                                counted(together->deviceNames().size(), "device")),
         .fix = wordingFor(report.host).updateLoader,
         .command = installCommand(report.host, Package::Loader)});
}

void cxxPrograms(const Report& report, std::size_t driver, Findings& found) {
    const Trial* trial = report.trial(TrialKind::CxxProgram, driver);
    if (!trial || !losesDevices(report, *trial, driver)) return;
    found.push_back(
        {.id = "driver.runtime_clash",
         .severity = Severity::Warning,
         .driver = driver,
         .summary = formatText("{} works in C programs such as clinfo, but is lost in C++ programs.",
                               driverLabel(report, driver)),
         .evidence = "With the system's libstdc++ loaded first: " +
                     (trial->detail.empty() ? "it lists no device." : trial->detail),
         .fix = "The driver needs a newer C++ runtime than the program brings. Start the program with "
                "LD_PRELOAD naming the libstdc++.so.6 "
                "that came with the driver, or link it with -static-libstdc++."});
}

void otherLoaders(const Report& report, std::size_t driver, Findings& found) {
    const Trial* together = report.trial(TrialKind::Together);
    if (!together || losesDevices(report, *together, driver)) return;
    const Driver& entry = report.drivers[driver];
    for (const Trial& trial : report.trials) {
        if (trial.kind != TrialKind::OtherLoader || trial.ending != Ending::Finished ||
            !losesDevices(report, trial, driver))
            continue;
        found.push_back(
            {.id = "driver.hidden",
             .severity = Severity::Warning,
             .driver = driver,
             .summary = formatText(
                 "{} is seen by only one of this machine's loaders. A program that gets {} will not find it.",
                 driverLabel(report, driver), trial.loader),
             .evidence =
                 formatText("It is registered by {}. {} lists its devices; {} does not.", entry.registeredBy,
                            loaderLabel(report.loader.value_or(Loader{})), trial.loader),
             .fix = wordingFor(report.host).registerForEveryLoader,
             .command =
                 onWindows(report.host) ? "" : registerInFolderCommand(entry.library, systemVendorsFolder)});
    }
}

}  // namespace

void clashRules(const Report& report, Findings& found) {
    pairs(report, found);
    wholeSet(report, found);
    for (std::size_t driver = 0; driver < report.drivers.size(); ++driver) {
        if (report.drivers[driver].state != DriverState::Ok) continue;
        notThroughLoader(report, driver, found);
        cxxPrograms(report, driver, found);
        otherLoaders(report, driver, found);
    }
}

}  // namespace clscope::analysis
