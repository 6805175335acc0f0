#pragma once

#include "core/model/answers.h"

namespace clscope {

/// A value as a script would want it: no units, no separators in numbers, and spaces between a list's items.
std::string rawText(const PropertyValue& value);

}  // namespace clscope
