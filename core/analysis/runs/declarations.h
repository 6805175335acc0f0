#pragma once

#include "core/analysis/kernels/kernel_text.h"
#include "core/model/run_spec.h"

// A source's kernels, as far as they can be read without a compiler.

namespace clscope::analysis {

struct DeclaredKernel {
    Signature signature;
    /// Whether a compiler would say the same: no macro, typedef or #if bears on it.
    bool certain = true;
};

std::vector<DeclaredKernel> declaredKernels(const KernelSource& source);

/// The tokens of a kernel and of the functions, macros and types that it uses. All of them, if a macro
/// hides the kernel.
std::vector<Token> tokensUsedBy(std::string_view source, std::string_view kernel);

}  // namespace clscope::analysis
