#pragma once

#include <variant>

#include "core/host/remote/destination.h"
#include "core/jobs/table.h"

// Doing any job, on this machine or on another.

namespace clscope::jobs {

/// Where jobs are done, and who hears how they go.
struct Site {
    supervisor::Settings settings;
    /// Nothing for this machine.
    std::optional<remote::Destination> destination;
    std::function<void(const Progress&)> onStep = [](const Progress& /*progress*/) {};
};

template <class Value>
struct Outcome {
    /// After a cancel or an error, all that had arrived.
    Value value;
    /// Empty unless the job failed.
    std::string error;

    /// For a caller that has no use for a part.
    Result<Value> whole() && { return error.empty() ? Result<Value>(std::move(value)) : failure(error); }
};

template <class J>
struct Call {
    const J& job;
    const Context<typename J::Value>& context;
};
template <class... Jobs>
using CallOfAny = std::variant<Call<Jobs>...>;

/// Every value goes to the context's `soFar`, the last one too.
Result<> runThere(const remote::Destination& destination, const EveryJob<CallOfAny>& call);

/// Blocks until the job has ended. `onValue` gets each value on the way, from any thread.
template <Job J>
Outcome<typename J::Value> perform(const Site& site, const Report& machine, const J& job,
                                   const std::function<void(const typename J::Value&)>& onValue = {}) {
    using Value = J::Value;
    Outcome<Value> outcome;
    if constexpr (std::is_same_v<Value, Report>) {
        outcome.value = machine;
        outcome.value.complete = false;
    }
    const Context<Value> context{site.settings, machine, site.onStep, [&](const Value& value) {
                                     outcome.value = value;
                                     if (onValue) onValue(value);
                                 }};
    const Result<> ended =
        site.destination ? runThere(*site.destination, Call<J>{job, context})
                         : runHere(job, context).map([&](Value value) { outcome.value = std::move(value); });
    if (!ended) outcome.error = ended.error();
    return outcome;
}

/// The other end of ssh: reads one order from standard input and answers it. It ends when that input does.
int serve();

}  // namespace clscope::jobs
