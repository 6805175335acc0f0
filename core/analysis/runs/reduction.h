#pragma once

#include "core/analysis/runs/traits.h"

// Other forms of a scenario: smaller ones, and ones that show what its result depends on.

namespace clscope::analysis {

scenario::Scenario withoutExpectations(scenario::Scenario work);

/// The smallest launch for which `shows` holds, as it does for `work`. `shows` may give up by saying no.
scenario::Scenario smallestLaunch(scenario::Scenario work, const Traits& traits,
                                  const std::function<bool(const scenario::Scenario&)>& shows);

/// With only the first work-groups, up to this many along each dimension.
scenario::Scenario firstGroups(scenario::Scenario work, std::uint64_t most);
/// With each buffer cut to at most this many items.
scenario::Scenario withShortBuffers(scenario::Scenario work, std::uint64_t most);

/// With a multiplication and an addition never fused into one rounding.
scenario::Scenario withoutContraction(scenario::Scenario work);
/// As another device may round: no contraction, and each real input and inexact function a few steps off.
scenario::Scenario roundedOtherwise(scenario::Scenario work);

}  // namespace clscope::analysis
