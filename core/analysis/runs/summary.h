#pragma once

#include "core/model/kernel_run.h"
#include "core/model/report.h"

namespace clscope::analysis {

/// Orders the diagnoses, and sets the verdict and its sentence by them.
void conclude(KernelRun& run, bool complete);

std::string howToGetReferee(const Host& host);

}  // namespace clscope::analysis
