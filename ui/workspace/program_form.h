#pragma once

#include "core/base/result.h"
#include "core/model/trace.h"

namespace clscope::ui {

/// From what is typed on the Program page. Quotes, backslashes and a leading ~ work as in a shell, and so do
/// variables before the program. What only a shell could do is refused.
Result<ProgramCommand> commandFrom(std::string_view line, std::string_view folder, std::string_view variables,
                                   const std::string& home);

}  // namespace clscope::ui
