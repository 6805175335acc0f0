#pragma once

#include "core/model/report.h"

namespace clscope::json {

/// The first release wrote causes only as sentences. This gives its reports the values that rules go by, and
/// leaves alone what has them.
void recoverCauses(Report& report);

}  // namespace clscope::json
