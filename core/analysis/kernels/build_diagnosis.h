#pragma once

#include "core/analysis/kernels/preprocessed.h"

// Whose fault it is that a kernel does not build, or could never launch. docs/kernel-build.md has the rules.

namespace clscope::analysis {

/// One device's build, and what else is known or can be found out.
struct BuildFacts {
    const Report& report;
    const Device& device;
    const KernelSource& source;
    const BuildAttempt& attempt;
    bool builtElsewhere = false;
    /// Whether the device builds the simplest kernel.
    bool compilerWorks = true;
    /// Builds something else on the same device. Without it, no change is tried.
    std::function<BuildAttempt(const KernelSource&)> rebuild;
    HeaderReader read;
};

struct Explanation {
    Blame blame = Blame::Nobody;
    std::vector<Diagnosis> diagnoses;
    /// The source with the mechanical fixes made. It is yet to be tried, and may be unchanged.
    KernelSource mended;
    /// A newer OpenCL C as which the kernel builds here.
    std::optional<Version> buildsAs;
};

inline constexpr const char* simplestKernel = "__kernel void simplest(__global int* out) { out[0] = 1; }";

/// Causes are recognised from the source as well as the log, since some compilers give none.
Explanation explainBuild(const BuildFacts& build);

/// Corrects one device's explanation by what another device made of the same kernel.
void learnFrom(const Explanation& other, const BuildFacts& build, Explanation& explanation);

/// The source as it must be for the compiler to find the headers that lie in the kernel's own folder.
struct FoundHeaders {
    KernelSource source;
    Diagnosis note;
};

/// Nothing unless the build failed for want of such a header.
std::optional<FoundHeaders> findHeadersIn(const std::string& folder, const BuildFacts& build);

/// What to do about a compiler that builds nothing, going by its log.
std::string brokenCompilerAdvice(std::string_view log);
Strings devicesWithDoubles(const Report& report);

}  // namespace clscope::analysis
