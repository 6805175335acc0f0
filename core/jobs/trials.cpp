#include "core/jobs/trials.h"

#include "core/analysis/devices/visibility.h"
#include "core/catalog/variables.h"
#include "core/host/supervisor/weigh.h"
#include "core/os/shared_library.h"
#include "core/scenario/tasks.h"

namespace clscope::jobs {
namespace {

using namespace supervisor;

struct Plan {
    Trial trial;
    Look look;
    Changes changes;
};

Trial carryOut(const Settings& settings, Plan plan) {
    Trial& trial = plan.trial;
    for (const auto& [name, value] : trial.variables) plan.changes[name] = value;
    Watch watch;
    const auto onEvent = [&](const Event& event) {
        if (const auto* seen = std::get_if<SeenPlatform>(&event)) trial.platforms.push_back(*seen);
        if (const auto* failed = std::get_if<LoadFailed>(&event)) trial.detail = failed->detail;
        if (const auto* check = std::get_if<CheckResult>(&event);
            check && isFault(check->verdict) && check->cause) {
            trial.detail = check->detail;
            trial.excuse = weigh(settings, {.cause = *check->cause, .words = watch.printed()}, check->detail);
        }
    };
    if (const auto death = runWorker(settings, plan.look, plan.changes, onEvent, watch)) {
        const bool exited = death->cause.kind == Mishap::Exited;
        trial.ending = death->ending;
        trial.detail =
            trimmed(formatText("The process {} {}.\n{}", exited ? processEnd(death->cause) : death->how,
                               describe(death->step), death->output));
        trial.excuse = weigh(settings, *death);
    }
    return trial;
}

/// A cancelled trial shows nothing, so after a cancel there are none.
std::vector<Trial> carryOutAll(const Settings& settings, const std::vector<Plan>& plans) {
    std::vector<Trial> trials(plans.size());
    std::vector<std::function<void()>> jobs;
    jobs.reserve(plans.size());
    for (std::size_t i = 0; i < plans.size(); ++i)
        jobs.emplace_back([&, i] { trials[i] = carryOut(settings, plans[i]); });
    inParallel(jobs);
    if (settings.cancelled()) trials.clear();
    return trials;
}

Plan alone(TrialKind kind, const Driver& driver, std::size_t index) {
    return {.trial = {.kind = kind, .drivers = {index}},
            .look = {.libraries = {driver.library}},
            .changes = restrictedTo(driver.library)};
}

bool loadsAlone(const Driver& driver) {
    return (driver.state == DriverState::Ok || driver.state == DriverState::NoDevices) &&
           driver.route != Route::Standalone;
}

std::size_t platformCount(const Report& report, std::size_t driver) {
    return static_cast<std::size_t>(
        std::ranges::count(report.platforms, std::optional(driver), &Platform::driver));
}

/// The suspect beside each other driver, loaded before it and after it: the loader's order is the folder's,
/// which is arbitrary.
void planPairs(const Report& report, std::size_t suspect, bool run, std::vector<Plan>& plans) {
    for (std::size_t other = 0; other < report.drivers.size(); ++other) {
        if (other == suspect || !loadsAlone(report.drivers[other])) continue;
        Plan plan = alone(TrialKind::Pair, report.drivers[suspect], suspect);
        plan.trial.drivers.push_back(other);
        plan.look.libraries.push_back(report.drivers[other].library);
        if (run) plan.look.runOn = 0;
        plans.push_back(plan);
        std::ranges::reverse(plan.look.libraries);
        if (run) plan.look.runOn = platformCount(report, other);
        plans.push_back(plan);
    }
}

std::vector<Trial> failingPairs(const Settings& settings, const Report& report,
                                const std::vector<Plan>& plans) {
    std::vector<Trial> trials = carryOutAll(settings, plans);
    std::erase_if(trials, [&](const Trial& trial) {
        return !trial.excuse && trial.detail.empty() &&
               !analysis::losesDevices(report, trial, trial.drivers[0]);
    });
    return trials;
}

/// Values of RUSTICL_ENABLE for this machine's GPUs, or for its CPU where it has none that Mesa serves.
std::string rusticlDrivers(const Installation& installation) {
    static const Dictionary<std::string> gallium{
        {"amdgpu", "radeonsi"}, {"i915", "iris"}, {"xe", "iris"}, {"nouveau", "nouveau"}};
    Strings names;
    for (const PciGpu& gpu : installation.gpus) {
        if (const auto found = gallium.find(gpu.kernelDriver); found != gallium.end())
            appendOnce(names, found->second);
    }
    return names.empty() ? "llvmpipe" : join(names, ",");
}

Dictionary<std::string> revealingVariables(const Driver& driver, const Installation& installation) {
    if (contains(driver.library, "RusticlOpenCL")) return {{"RUSTICL_ENABLE", rusticlDrivers(installation)}};
    if (contains(driver.library, "MesaOpenCL")) return {{"LP_CL", "1"}};
    // Intel's runtimes of early 2024 lose the GPU on Linux 6.8 and later.
    if (contains(driver.library, "igdrcl"))
        return {{"NEOReadDebugKeys", "1"}, {"OverrideGpuAddressSpace", "48"}};
    return {};
}

}  // namespace

void keepTrials(const Settings& settings, std::vector<Trial> trials, Report& report) {
    for (Trial& trial : trials) {
        // A loader drops, without a word, a driver for which the process has no room.
        for (std::size_t driver = 0; driver < report.drivers.size() && !trial.excuse; ++driver) {
            const bool concerned = trial.drivers.empty() || trial.drivers.front() == driver;
            if (concerned && analysis::losesDevices(report, trial, driver))
                trial.excuse = weigh(settings, {.cause = {.kind = Mishap::Absent}},
                                     "A device was lost with other libraries loaded.");
        }
        if (trial.excuse) {
            report.excuses.push_back(*trial.excuse);
        } else {
            report.trials.push_back(std::move(trial));
        }
    }
}

Trial tryTogether(const Settings& settings) {
    return carryOut(settings, {});
}

Trial tryAlone(const Settings& settings, const Driver& driver, std::size_t index) {
    return carryOut(settings, alone(TrialKind::Remedy, driver, index));
}

std::vector<Trial> findClashes(const Settings& settings, const Report& report) {
    const Trial* together = report.trial(TrialKind::Together);
    if (!together || analysis::oneDriverStopsAll(report)) return {};
    std::vector<Plan> plans;
    for (std::size_t driver = 0; driver < report.drivers.size(); ++driver) {
        if (loadsAlone(report.drivers[driver]) && analysis::losesDevices(report, *together, driver))
            planPairs(report, driver, false, plans);
    }
    return failingPairs(settings, report, plans);
}

std::vector<Trial> findRunClashes(const Settings& settings, const Report& report) {
    if (std::ranges::count_if(report.drivers, loadsAlone) < 2) return {};
    std::vector<Plan> plans;
    for (std::size_t p = 0; p < report.platforms.size(); ++p) {
        const Platform& platform = report.platforms[p];
        const auto own = [&](const Device& device) { return device.platform == p; };
        const auto runsAlone = [&](const Device& device) {
            const CheckResult* check = device.check(scenario::basicCheck());
            return !own(device) || (check && check->verdict == Verdict::Works);
        };
        if (!platform.driver || !platform.programIndex || std::ranges::none_of(report.devices, own) ||
            !std::ranges::all_of(report.devices, runsAlone))
            continue;
        plans.push_back({.trial = {.kind = TrialKind::TogetherRun, .drivers = {*platform.driver}},
                         .look = {.runOn = platform.programIndex}});
    }
    std::vector<Trial> trials = carryOutAll(settings, plans);
    plans.clear();
    for (const Trial& trial : trials) {
        if (!trial.detail.empty() && !trial.excuse) planPairs(report, trial.drivers[0], true, plans);
    }
    appendAll(trials, failingPairs(settings, report, plans));
    return trials;
}

std::vector<Trial> tryVariations(const Settings& settings, const Report& report) {
    const Installation installation = report.installation.value_or(Installation{});
    std::vector<Plan> plans;
    for (std::size_t index = 0; index < report.drivers.size(); ++index) {
        const Driver& driver = report.drivers[index];
        if (!loadsAlone(driver) || !driver.incidents.empty()) continue;
        const bool empty = driver.state == DriverState::NoDevices;
        Plan plan = alone(empty ? TrialKind::Remedy : TrialKind::CxxProgram, driver, index);
        if (empty) plan.trial.variables = revealingVariables(driver, installation);
        if (!empty) plan.look.preload = os::sharedCxxRuntime();
        if (!plan.look.preload.empty() || !plan.trial.variables.empty()) plans.push_back(plan);
    }
    // The rest load everything, and would only meet the same crash or hang again.
    const Trial* together = report.trial(TrialKind::Together);
    if (together && together->ending != Ending::Finished) return carryOutAll(settings, plans);

    for (const Loader& loader : installation.otherLoaders) {
        if (loader.state != LoaderState::Ok || analysis::oneDriverStopsAll(report)) continue;
        plans.push_back({.trial = {.kind = TrialKind::OtherLoader, .loader = loader.path},
                         .look = {.loader = loader.path}});
    }
    Plan cleared{.trial = {.kind = TrialKind::NoOverrides}};
    for (const auto& [name, value] : report.environment) {
        const catalog::Variable* variable = catalog::findVariable(name);
        if (variable && variable->effect == catalog::Effect::Hides) cleared.changes[name] = std::nullopt;
    }
    if (together && !cleared.changes.empty()) plans.push_back(cleared);
    return carryOutAll(settings, plans);
}

}  // namespace clscope::jobs
