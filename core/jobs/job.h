#pragma once

#include <concepts>

#include "core/host/supervisor/supervisor.h"

// A job is a request that runs against a machine, sends events, and ends in a value.

namespace clscope::jobs {

struct Progress {
    std::string activity;
    std::size_t done = 0;
    /// Zero while the amount of work is unknown.
    std::size_t total = 0;
};

/// What a running job is given. It may call `step` and `soFar` from any thread, but one call at a time.
template <class Value>
struct Context {
    const supervisor::Settings& settings;
    /// What exploring found. Empty for the job that explores.
    const Report& machine;
    std::function<void(const Progress&)> step;
    /// The value as far as it goes. The newest is what remains if the job is cut off.
    std::function<void(const Value&)> soFar;
};

/// A job also has a `fields()`, which is its form over ssh, and a row in table.h. It may have:
///   devices   indexes into the machine's devices, which are checked before it runs
///   valueKey  the key of its value over ssh, unless that is a Report
///   fits()    whether a value from another machine can be an answer to it
///   packed()  the job as another machine needs it, with the bytes of its files
///   amend()   adds to such a value what an older clscope left out
/// `run` blocks until it is done or cancelled, and fails only when the work cannot be done at all.
template <class T>
concept Job = requires(const T& job, const Context<typename T::Value>& context) {
    { T::name } -> std::convertible_to<std::string_view>;
    { job.run(context) } -> std::same_as<Result<typename T::Value>>;
};

/// Runs a job on this machine.
template <Job J>
Result<typename J::Value> runHere(const J& job, const Context<typename J::Value>& context) {
    if constexpr (requires { job.devices; }) {
        if (!job.devices.empty() && std::ranges::max(job.devices) >= context.machine.devices.size())
            return failure("The order names a device that its report lacks.");
    }
    return job.run(context);
}

}  // namespace clscope::jobs
