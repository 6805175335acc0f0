#pragma once

#include "core/model/kernel_run.h"
#include "core/present/document.h"

namespace clscope::present {

/// Whose fault it is, in a few words.
Cell partyCell(RunVerdict verdict);
Cell headline(const KernelRun& run);

/// All but the headline: the diagnoses, a row for each device, the differences, and the tuning.
/// `machine` gives the devices their colours.
Document runResult(const KernelRun& run, const Report& machine);
/// With the headline first.
Document wholeRun(const KernelRun& run, const Report& machine);

}  // namespace clscope::present
