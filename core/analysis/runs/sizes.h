#pragma once

#include "core/base/result.h"
#include "core/model/answers.h"

namespace clscope::analysis {

/// One to three sizes with a comma or an x between. Each is a number or a macro, or several with * and /
/// between. The error is a clause.
Result<Numbers> parseSizes(std::string_view text, const Dictionary<std::string>& macros);

/// "16×16", or with a comma for the command line.
std::string sizesText(const Numbers& sizes, std::string_view separator = "×");

/// What the -D options define.
Dictionary<std::string> macrosIn(const std::string& options);

}  // namespace clscope::analysis
