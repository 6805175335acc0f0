#pragma once

#include "core/model/kernel_run.h"
#include "core/model/report.h"

namespace clscope::exporting {

/// The devices that a run has proved wrong, each with its proof as a failed check. Reproducers and bundles
/// are made from it as from any report. It has no devices when no driver was at fault.
Report evidenceOf(const KernelRun& run, Report machine);

}  // namespace clscope::exporting
