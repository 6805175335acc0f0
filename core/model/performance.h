#pragma once

#include "core/model/check_result.h"
#include "core/model/run_spec.h"

// Running a user's scenario once, as the supervisor asks for it and as the worker tells of it.

namespace clscope {

/// Something that is asked for beyond a limit.
struct Excess {
    /// The CL_ name of the limit.
    std::string property;
    std::uint64_t asked = 0;
    std::uint64_t allowed = 0;
    /// The buffer or image, where it is one.
    std::string object;
};

void fields(auto& map, Excess& excess) {
    map.need("property", excess.property);
    map.need("asked", excess.asked);
    map.need("allowed", excess.allowed);
    map("object", excess.object);
}

/// How a scenario is run.
struct Handling {
    std::string extraOptions;
    /// Whether each buffer lies between guard zones. They hold zeros, but those of the `loud` buffers.
    bool guarded = false;
    Strings loud;
    /// The most work-items in a group that nothing else gives a size. With none, the driver chooses.
    std::uint64_t fallbackGroup = 0;
    /// How often to time it afterwards, at most.
    std::uint64_t samples = 0;
    /// Whether to read back what the launches changed.
    bool collects = true;
};

void fields(auto& map, Handling& handling) {
    map("extra_options", handling.extraOptions);
    map("guarded", handling.guarded);
    map("loud", handling.loud);
    map("fallback_group", handling.fallbackGroup);
    map("samples", handling.samples);
    map.keep("collects", handling.collects);
}

struct Performance {
    /// False in what is sent before a launch, in case the driver dies.
    bool done = false;
    /// Nothing when every call succeeded and every expectation was met.
    std::optional<Cause> cause;
    /// What went wrong, as the middle of a sentence.
    std::string what;
    std::string log;
    std::optional<Excess> excess;
    /// Filled in by the supervisor.
    std::optional<Excuse> excuse;
    bool diedBuilding = false;

    /// The last launch's work-group, empty where the driver chose, and the largest that it is owed.
    Numbers local;
    std::uint64_t groupLimit = 0;
    /// For each object that changed, the name of a file of its values. Equal values have the same name.
    Dictionary<std::string> outputs;
    /// Whether there were guard zones, and they work on this driver.
    bool guarded = false;
    /// For each buffer whose guard was written, the nearest such place, in elements from its start.
    Dictionary<std::int64_t> strays;
    std::string printed;
    /// How long the last launch took at first, by the host's clock, and then each sample.
    double firstSeconds = 0;
    std::vector<double> seconds;

    /// Whether it gave a result, be that what was expected or not.
    [[nodiscard]] bool ran() const { return done && !excess && (!cause || missed()); }
    [[nodiscard]] bool missed() const {
        return cause && includes(std::array{Mishap::Wrong, Mishap::NotRun, Mishap::Silent}, cause->kind);
    }
};

void fields(auto& map, Performance& performance) {
    map("done", performance.done);
    map("cause", performance.cause);
    map("what", performance.what);
    map("log", performance.log);
    map("excess", performance.excess);
    map("local", performance.local);
    map("group_limit", performance.groupLimit);
    map("outputs", performance.outputs);
    map("guarded", performance.guarded);
    map("strays", performance.strays);
    map("printed", performance.printed);
    map("first_seconds", performance.firstSeconds);
    map("seconds", performance.seconds);
}

}  // namespace clscope
