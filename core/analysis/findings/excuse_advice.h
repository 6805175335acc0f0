#pragma once

#include "core/model/report.h"

namespace clscope::analysis {

/// The id, the severity, the fix and the command of the finding for a hindrance.
Finding adviceFor(const Host& host, const Excuse& excuse);

}  // namespace clscope::analysis
