#pragma once

#include <string>
#include <string_view>

// What this copy of the driver has been told to do, by the file beside it.

namespace clscope::faults {

const std::string& driverName();
bool has(std::string_view fault);

/// Marks a moment at which the driver may have been told to print, crash, abort, exit or hang.
void reach(std::string_view moment);
void printJunkIfTold();

[[noreturn]] void crash();

}  // namespace clscope::faults
