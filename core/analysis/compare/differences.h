#pragma once

#include "core/analysis/compare/pairing.h"

namespace clscope::compare {

/// Only what both reports know is compared: a listing's silence, or a check that was not run, is no change.
Comparison compareReports(const Report& before, const Report& after, const std::vector<DevicePair>& pairs);

Difference figureDifference(std::string id, double before, double after);

}  // namespace clscope::compare
