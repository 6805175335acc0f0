#pragma once

#include "core/analysis/kernels/kernel_text.h"
#include "core/model/run_spec.h"
#include "core/scenario/scenario.h"

// From a parameter and the user's words for its value, to what a scenario creates. Errors are clauses.

namespace clscope::analysis {

struct ArgumentSetting {
    /// For sizes.
    Dictionary<std::string> macros;
    const Dictionary<Blob>& files;
    /// The kernel's own, which tell what its images hold.
    const std::vector<Token>& tokens;
};

/// `place` is its place in the signature, which seeds its random values.
Result<scenario::Create> createArgument(const Parameter& parameter, std::size_t place, std::string_view value,
                                        const ArgumentSetting& setting);

/// The value of a parameter that is given none. Empty where it is never guessed.
std::string defaultValue(const Parameter& parameter, const Numbers& global);
/// What to write in its place, such as "INT" or "local[N]".
std::string placeholderFor(const Parameter& parameter);
/// "global float4*".
std::string describe(const Parameter& parameter);

/// The inverse of createArgument(), for what was generated or is short. Otherwise it is empty.
std::string valueTextOf(const scenario::Create& object, std::size_t place);

}  // namespace clscope::analysis
