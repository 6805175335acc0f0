#pragma once

#include "core/model/comparison.h"
#include "core/model/report.h"

namespace clscope::exporting {

/// One row for each property, check, benchmark and finding, with values in base units.
std::string toCsv(const Report& report);
/// A line for each difference in each file.
std::string toCsv(const Fleet& groups);

/// One line of text that a spreadsheet will not take for a formula.
std::string withoutFormula(std::string_view text);

}  // namespace clscope::exporting
