#pragma once

#include "core/model/report.h"

namespace clscope::analysis {

/// Everything worth telling the user about a report, gravest first. It reads the report and nothing else.
std::vector<Finding> findings(const Report& report);

}  // namespace clscope::analysis
