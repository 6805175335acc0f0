#pragma once

#include "core/model/kernel_build.h"
#include "core/model/selection.h"

// The JSON of the commands whose answer is not a report.

namespace clscope::json {

std::string writeSelection(const Selection& selection);
std::string writeBuilds(const std::vector<DeviceBuild>& builds);

}  // namespace clscope::json
