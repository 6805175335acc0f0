#pragma once

#include "core/base/text.h"

// Text as part of a C program. An opened report may hold anything, so none goes in unescaped.

namespace clscope::scenario {

/// A string literal.
std::string cString(std::string_view text);
/// Text for one line of a comment, with nothing that could end it.
std::string cComment(std::string_view text);
/// Letters, digits and underscores only.
std::string cIdentifier(std::string_view text);
/// Items with commas between, in lines of a readable length.
std::string cList(const Strings& items);

}  // namespace clscope::scenario
