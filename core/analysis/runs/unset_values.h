#pragma once

#include "core/scenario/scenario.h"

namespace clscope::analysis {

/// With a branch on the value after each assignment, in the same line. Oclgrind speaks of an unset value
/// only where it is used, which may be far from where it was read; this makes each read a use.
scenario::Scenario withUsesOfValues(scenario::Scenario work);

/// With `value` in each private vector that is declared without one. Nothing where there is none.
std::optional<scenario::Scenario> withVectorsSet(scenario::Scenario work, int value);

/// With every pixel read as one constant, and every pixel written only looked at. In unoptimised code
/// Oclgrind takes pixels for unset at random. Nothing where the kernel asks the sizes of unlike images.
std::optional<scenario::Scenario> withPlainPixels(scenario::Scenario work);

}  // namespace clscope::analysis
