#pragma once

#include "core/model/report.h"

namespace clscope::analysis {

/// Everything worth telling the user about a report, gravest first. It reads the report and nothing else.
std::vector<Finding> findings(const Report& report);

/// Adds to a saved report what today's rules find and its own did not. What it says already stays.
void addNewFindings(Report& report);

}  // namespace clscope::analysis
