#pragma once

#include "core/model/kernel_run.h"
#include "core/present/document.h"

namespace clscope::present {

Cell stateCell(RunState state);

/// Each device's best variant, and then all of them as curves and heat maps. Empty if nothing was tuned.
/// `columns` are those of the machine's devices.
Document tuningResult(const KernelRun& run, const std::vector<Column>& columns);

}  // namespace clscope::present
