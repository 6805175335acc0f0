#pragma once

#include "core/analysis/programs/objects.h"
#include "core/base/blob.h"
#include "core/scenario/scenario.h"

// From one launch of a traced program to a scenario.

namespace clscope::programs {

struct CapturedLaunch {
    /// Why it cannot be a scenario, as a clause. Empty if it can.
    std::string obstacle;
    std::string kernel;
    std::string device;
    /// Its headers are yet to be found, from the program's working folder.
    KernelSource source;
    std::string folder;
    std::vector<Argument> arguments;
    Numbers global;
    Numbers local;
};

/// `code` goes with `state`: an errno, or one of OpenCL's.
CapturedLaunch captureOf(const CallMade& launch, record::Capturing state, int code,
                         const std::string& folder);

/// What the buffer or image with this handle held.
using OpenMemory = std::function<Result<Blob>(Word handle)>;

/// Without the kernel's `parameters`, its data is bytes. The error is a clause.
Result<scenario::Scenario> scenarioOf(const CapturedLaunch& launch, const std::vector<Parameter>& parameters,
                                      const OpenMemory& open);

}  // namespace clscope::programs
