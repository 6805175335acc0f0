#pragma once

#include "core/analysis/kernels/macro_table.h"

namespace clscope::analysis {

/// The value of an expression of integer literals, as in #if or an array's size. Nothing for anything else.
std::optional<std::int64_t> constantValueOf(LexemeSpan tokens);

}  // namespace clscope::analysis
