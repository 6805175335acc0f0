#pragma once

#include "core/analysis/programs/objects.h"
#include "core/model/report.h"

// Which rule of the specification a call breaks. Each gives nothing where its numbers do not show one.
// A call that crashed has the status zero, and is held to every rule.

namespace clscope::programs {

using Explanation = std::optional<Finding>;

namespace code {
inline constexpr int deviceNotFound = -1;
inline constexpr int allocationFailure = -4;
inline constexpr int outOfResources = -5;
inline constexpr int outOfHostMemory = -6;
inline constexpr int profilingNotAvailable = -7;
inline constexpr int buildFailure = -11;
inline constexpr int misalignedSubBuffer = -13;
inline constexpr int compileFailure = -15;
inline constexpr int linkFailure = -17;
inline constexpr int invalidValue = -30;
inline constexpr int invalidMemory = -38;
inline constexpr int invalidImageSize = -40;
inline constexpr int invalidBuildOptions = -43;
inline constexpr int invalidExecutable = -45;
inline constexpr int invalidKernelName = -46;
inline constexpr int invalidArgumentIndex = -49;
inline constexpr int invalidArgumentValue = -50;
inline constexpr int invalidArgumentSize = -51;
inline constexpr int invalidKernelArguments = -52;
inline constexpr int invalidGroupSize = -54;
inline constexpr int invalidItemSize = -55;
inline constexpr int invalidBufferSize = -61;
inline constexpr int invalidCompilerOptions = -66;
inline constexpr int platformNotFound = -1001;
}  // namespace code

inline bool failedWith(const CallMade& call, auto... codes) {
    return ((call.status == codes) || ...);
}

Explanation explainLaunch(const CallMade& call);
/// A launch whose local arguments alone are more than the device has, which some drivers let pass.
Explanation localArgumentsExceed(const CallMade& call);
Explanation explainArgument(const CallMade& call);
Explanation explainMemory(const CallMade& call);
Explanation explainBuild(const CallMade& call);
Explanation newerThanDevice(const CallMade& call);

/// The first of those that fits.
Explanation explain(const CallMade& call);

}  // namespace clscope::programs
