#pragma once

#include "core/model/kernel_run.h"

namespace clscope::json {

std::string writeRun(const KernelRun& run);

}  // namespace clscope::json
