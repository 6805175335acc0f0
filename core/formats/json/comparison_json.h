#pragma once

#include "core/model/comparison.h"

namespace clscope::json {

std::string writeComparison(const Comparison& comparison);
std::string writeFleet(const Fleet& fleet);

}  // namespace clscope::json
