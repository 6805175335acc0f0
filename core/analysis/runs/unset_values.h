#pragma once

#include "core/scenario/scenario.h"

namespace clscope::analysis {

/// With a branch on the value after each assignment, in the same line. Oclgrind speaks of an unset value
/// only where it is used, which may be far from where it was read; this makes each read a use.
scenario::Scenario withUsesOfValues(scenario::Scenario work);

}  // namespace clscope::analysis
