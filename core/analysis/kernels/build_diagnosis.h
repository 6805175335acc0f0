#pragma once

#include "core/model/kernel_build.h"
#include "core/model/report.h"

namespace clscope::analysis {

/// A build that failed, and what else is known.
struct FailedBuild {
    const Report& report;
    const Device& device;
    const KernelSource& source;
    const BuildAttempt& attempt;
    bool builtElsewhere = false;
    /// Whether the device builds the simplest kernel.
    bool compilerWorks = true;
};

struct Explanation {
    Blame blame = Blame::Kernel;
    std::vector<Diagnosis> diagnoses;
    /// The source with the mechanical fixes made. It is yet to be tried, and may be unchanged.
    KernelSource mended;
};

/// Causes are recognised from the source as well as the log, since some compilers give none.
Explanation explainBuild(const FailedBuild& build);

/// What to do about a compiler that builds nothing, going by its log.
std::string brokenCompilerAdvice(std::string_view log);
Strings devicesWithDoubles(const Report& report);

}  // namespace clscope::analysis
