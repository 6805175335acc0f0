#pragma once

#include <cstring>
#include <optional>
#include <vector>

#include "core/device/layer/recorder.h"

// What perform() does around a call, besides recording it.

namespace clscope::layer {

/// The answer of one of the clGet…Info functions; empty if there is none.
std::string ask(auto* function, auto... question) {
    constexpr std::size_t longestAnswer = 16 << 20;
    std::size_t size = 0;
    if (!function || function(question..., 0, nullptr, &size) != CL_SUCCESS || size > longestAnswer)
        return {};
    std::string answer(size, '\0');
    return function(question..., size, answer.data(), nullptr) == CL_SUCCESS ? answer : "";
}

/// Zero if there is none.
template <class T>
T askFor(auto* function, auto... question) {
    std::array<T, 1> value{};
    return function(question..., sizeof value, value.data(), nullptr) == CL_SUCCESS ? value[0] : T{};
}

// facts.cpp asks the driver for the limits and names by which a call is explained.

void describeBefore(const Invocation& call);
void describeAfter(const Invocation& call);
/// The kernels that a call has made.
std::span<const cl_kernel> kernelsMadeBy(const Invocation& call, cl_kernel& room);

// timing.cpp

/// Makes the call itself if it is one that turns profiling on, or that must hide that.
bool makeWithProfiling(Invocation& call);
bool isWorthTiming(const Invocation& call, Word time);
/// Takes over one reference. Returns the ticket under which its times will be recorded.
Word awaitTimes(cl_command_queue queue, cl_event event);
/// Records the times of the commands that have ended.
void collectTimes();

// capture.cpp

bool isCapturing();
void captureBefore(const Invocation& call);
void followForCapture(const Invocation& call);

}  // namespace clscope::layer
