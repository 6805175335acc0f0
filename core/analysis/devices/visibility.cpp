#include "core/analysis/devices/visibility.h"

namespace clscope::analysis {
namespace {

/// Two versions of one driver share a name, so the version counts too. What went unanswered matches anything.
bool looksLike(const Platform& platform, const SeenPlatform& seen) {
    const auto same = [&](std::string_view property, const std::string& text) {
        return !platform.has(property) || platform.text(property) == text;
    };
    return same("CL_PLATFORM_NAME", seen.name) && same("CL_PLATFORM_VERSION", seen.version);
}

std::size_t deviceCount(const Report& report, std::size_t platform) {
    return static_cast<std::size_t>(std::ranges::count(report.devices, platform, &Device::platform));
}

Strings deviceNames(const Report& report, std::size_t platform) {
    Strings names;
    for (const Device& device : report.devices) {
        if (device.platform == platform) names.push_back(device.text("CL_DEVICE_NAME"));
    }
    return names;
}

}  // namespace

void placePlatforms(Report& report) {
    const Trial* together = report.trial(TrialKind::Together);
    if (!together || together->ending != Ending::Finished) return;
    std::vector<bool> taken(together->platforms.size());
    // Platforms that look alike are told apart by their devices where that can be done.
    for (const bool byDevices : {true, false}) {
        for (std::size_t p = 0; p < report.platforms.size(); ++p) {
            Platform& platform = report.platforms[p];
            if (byDevices) platform.programIndex.reset();
            const Strings names = deviceNames(report, p);
            for (std::size_t i = 0; i < taken.size() && !platform.programIndex; ++i) {
                const SeenPlatform& seen = together->platforms[i];
                if (taken[i] || !looksLike(platform, seen) ||
                    (byDevices ? seen.devices != names : seen.devices.size() < names.size()))
                    continue;
                taken[i] = true;
                platform.programIndex = i;
            }
        }
    }
}

std::vector<SeenPlatform> unexplainedPlatforms(const Report& report) {
    const Trial* together = report.trial(TrialKind::Together);
    std::vector<SeenPlatform> seen = together ? together->platforms : std::vector<SeenPlatform>{};
    std::erase_if(seen, [&](const SeenPlatform& each) {
        return std::ranges::any_of(report.platforms,
                                   [&](const Platform& platform) { return looksLike(platform, each); });
    });
    return seen;
}

bool losesDevices(const Report& report, const Trial& trial, std::size_t driver) {
    if (trial.ending != Ending::Finished) return true;
    for (std::size_t p = 0; p < report.platforms.size(); ++p) {
        const Platform& platform = report.platforms[p];
        const std::size_t count = deviceCount(report, p);
        if (platform.driver != driver || count == 0) continue;
        if (std::ranges::none_of(trial.platforms, [&](const SeenPlatform& seen) {
                return looksLike(platform, seen) && seen.devices.size() >= count;
            }))
            return true;
    }
    return false;
}

std::size_t timesSeen(const Report& report, const Trial& trial, std::size_t driver) {
    const auto platform = std::ranges::find(report.platforms, std::optional(driver), &Platform::driver);
    if (platform == report.platforms.end()) return 0;
    return static_cast<std::size_t>(std::ranges::count_if(
        trial.platforms, [&](const SeenPlatform& seen) { return looksLike(*platform, seen); }));
}

bool oneDriverStopsAll(const Report& report) {
    const Trial* together = report.trial(TrialKind::Together);
    if (together && together->ending == Ending::Finished) return false;
    return std::ranges::any_of(report.drivers, [&](const Driver& driver) {
        // The Khronos loader never gets past an empty .icd file.
        const bool emptyFile = driver.problem == DriverProblem::BadIcdFile && driver.library.empty() &&
                               together && together->ending == Ending::TimedOut;
        return emptyFile || std::ranges::any_of(driver.incidents, [](const Incident& each) {
                   return each.step.stage != Stage::Exit;
               });
    });
}

}  // namespace clscope::analysis
