#include "core/host/supervisor/survey_driver.h"

#include <cmath>

#include "core/catalog/claims.h"
#include "core/host/install/libraries.h"
#include "core/host/install/loaders.h"
#include "core/host/supervisor/weigh.h"
#include "core/os/shared_library.h"

namespace clscope::supervisor {
namespace {

// Limits that keep a run's time bounded, whatever a driver does.
constexpr std::size_t mostHangs = 3;
constexpr std::size_t mostDeaths = 256;
constexpr std::size_t incidentsKept = 32;

/// Records a death and arranges for the next worker to go on. False when there is nothing to go on with.
bool recover(Survey& survey, Enumerate& request, const Incident& death, const std::optional<Excuse>& excuse) {
    const Step& step = death.step;
    if (excuse && !survey.driver.excuse) survey.driver.excuse = excuse;
    if (!excuse && survey.driver.incidents.size() < incidentsKept) survey.driver.incidents.push_back(death);
    if (!step.platform || includes(request.skip, step)) return false;

    if (step.stage != Stage::List) {
        apply(survey, PropertyRead{.platform = *step.platform,
                                   .device = step.device,
                                   .name = step.name,
                                   .complaint = excuse ? reasonOf(*excuse) : "the driver " + death.how});
    }
    request.skip.push_back(step);
    if (death.ending == Ending::TimedOut && step.device)
        request.skip.push_back({.stage = step.stage, .name = step.name});
    request.resumeAt = step;
    // A loader asks its own questions of a driver, and might meet the same death.
    if (request.route == Route::Loader) request.route = Route::Direct;
    return true;
}

/// A hang at the start has had a minute already, and a crash at exit often comes and goes.
bool needsRepeat(const Incident& death) {
    return death.step.stage != Stage::Exit &&
           (death.ending == Ending::Crashed || death.step.stage == Stage::Property);
}

/// Devices that were counted, but never described before the work stopped.
void dropUnread(Survey& survey) {
    for (auto& devices : survey.devices) {
        while (!devices.empty() && devices.back().properties.empty()) devices.pop_back();
    }
}

bool loaderRejects(const Survey& survey) {
    if (!survey.loader || !survey.loader->usable || survey.loader->listsDriver) return false;
    return std::ranges::all_of(survey.platforms, [](const Platform& platform) {
        return claims::knownExtension(platform, "cl_khr_icd") == false ||
               platform.unanswered.contains("CL_PLATFORM_ICD_SUFFIX_KHR");
    });
}

/// A driver that does not load or has no device may only be starved, or busy.
void weighAbsence(const Settings& settings, Survey& survey, const Watch& watch) {
    Driver& driver = survey.driver;
    const bool unloaded = driver.problem == DriverProblem::LoadFailed;
    if (survey.deviceCount() > 0 || driver.excuse || !driver.incidents.empty() ||
        (driver.problem && !unloaded))
        return;
    const auto refused =
        std::ranges::find_if_not(survey.platforms, &std::string::empty, &Platform::devicesError);
    std::string what =
        refused == survey.platforms.end() ? "It lists no device." : refused->devicesError + ".";
    if (unloaded) what = "It does not load.";
    driver.excuse = weigh(settings,
                          {.cause = survey.listRefused.value_or(Cause{.kind = Mishap::Absent}),
                           .words = driver.detail + "\n" + watch.printed()},
                          what);
    if (driver.excuse) driver.problem.reset();
}

void settle(const Settings& settings, Survey& survey, const Watch& watch) {
    Driver& driver = survey.driver;
    dropUnread(survey);
    if (loaderRejects(survey)) {
        survey.platforms.clear();
        survey.devices.clear();
        apply(survey,
              LoadFailed{
                  .problem = DriverProblem::NotAnIcd,
                  .detail = "Its platform lacks cl_khr_icd or an ICD suffix, so the loader passes it over."});
    }
    if (driver.problem == DriverProblem::LoadFailed)
        install::explainLoadFailure({.environment = settings.environment}, driver);
    weighAbsence(settings, survey, watch);
    if (driver.problem) return;

    if (!driver.route)
        driver.route = survey.loader && survey.loader->listsDriver ? Route::Loader : Route::Direct;
    if (survey.deviceCount() > 0) return;
    const auto fatal = std::ranges::find_if(driver.incidents, [](const Incident& each) {
        return each.step.stage == Stage::Load || each.step.stage == Stage::List || each.step.device;
    });
    if (fatal == driver.incidents.end()) {
        driver.state = DriverState::NoDevices;
        if (driver.excuse) driver.detail = describe(*driver.excuse);
    } else {
        driver.state = fatal->ending == Ending::TimedOut ? DriverState::TimedOut : DriverState::Crashed;
    }
}

bool givesUp(Driver& driver, std::size_t deaths, std::size_t hangs) {
    if (hangs < mostHangs && deaths < mostDeaths) return false;
    driver.detail = formatText("It was asked nothing more after {}.",
                               hangs < mostHangs ? formatText("{} crashes", deaths) : counted(hangs, "hang"));
    return true;
}

void weighFailedBuild(const Settings& settings, Survey& survey, const Event& event) {
    const auto* read = std::get_if<PropertyRead>(&event);
    if (read && read->cause && read->cause->kind == Mishap::NotBuilt && !survey.driver.excuse)
        survey.driver.excuse =
            weigh(settings, {.cause = *read->cause, .words = read->complaint}, "A kernel did not build.");
}

/// Whether the first device has just been described well enough to be shown.
bool isMilestone(const Event& event) {
    const auto* step = std::get_if<Step>(&event);
    return step && (step->stage == Stage::Formats || step->stage == Stage::Exit) && step->device <= 0U;
}

}  // namespace

Survey surveyDriver(const Settings& settings, const Driver& driver, Depth depth,
                    const std::function<void(const Survey&)>& partial) {
    Survey survey{.driver = driver};
    const Route usual = os::loaderCanBeRestricted() ? Route::Loader : Route::Direct;
    Enumerate request{.library = driver.library, .route = driver.route.value_or(usual), .depth = depth};
    const Changes changes = changesFor({.library = driver.library, .route = request.route});
    const auto onEvent = [&](const Event& event) {
        apply(survey, event);
        weighFailedBuild(settings, survey, event);
        if (!isMilestone(event)) return;
        Survey soFar = survey;
        dropUnread(soFar);
        if (soFar.deviceCount() > 0) partial(soFar);
    };

    std::size_t hangs = 0;
    Watch watch;
    for (std::size_t deaths = 1;; ++deaths) {
        auto death = runWorker(settings, request, changes, onEvent, watch);
        if (watch.startSeconds > slowStart) survey.driver.startSeconds = std::round(*watch.startSeconds);
        if (death && deaths == 1 && needsRepeat(*death) && !weigh(settings, *death)) {
            const Incident first = *death;
            death = runWorker(settings, request, changes, onEvent, watch);
            if (!death && !settings.cancelled())
                survey.driver.excuse =
                    weigh(settings, {.cause = first.cause, .words = first.output, .repeats = Repeats{2, 1}},
                          capitalised(describe(first)) + ".");
        }
        if (!death || !recover(survey, request, *death, weigh(settings, *death))) break;
        if (death->ending == Ending::TimedOut || death->cause.kind == Mishap::Stopped) ++hangs;
        if (givesUp(survey.driver, deaths, hangs)) break;
    }
    settle(settings, survey, watch);
    if (settings.cancelled() && survey.driver.state == DriverState::NoDevices)
        survey.driver.detail = "The run was cancelled before it had answered.";
    return survey;
}

tl::expected<Loader, Excuse> probeLoader(const Settings& settings, const std::string& path) {
    Loader loader{.state = LoaderState::Unusable, .path = path};
    // Both loaders take a library here; this one is no library, so no driver is loaded.
    const Changes noDrivers{{"OCL_ICD_VENDORS", "/dev/null"}, {"OCL_ICD_FILENAMES", std::nullopt}};
    const auto onEvent = [&](const Event& event) {
        if (const auto* described = std::get_if<Loader>(&event)) loader = *described;
    };
    Watch watch;
    const auto death = runWorker(settings, ProbeLoader{path}, noDrivers, onEvent, watch);
    if (const auto excuse = death ? weigh(settings, *death) : std::nullopt)
        return tl::make_unexpected(*excuse);
    if (death && loader.state != LoaderState::Ok)
        loader.detail = formatText("It {} while loading. {}", death->how, death->output);
    install::inspectLoader({.environment = settings.environment}, loader);
    return loader;
}

}  // namespace clscope::supervisor
