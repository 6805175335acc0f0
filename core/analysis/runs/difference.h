#pragma once

#include "core/model/kernel_run.h"
#include "core/scenario/scenario.h"

namespace clscope::analysis {

/// What rounding may change of a real, as a share of it: about a thousand steps of a float.
double roundingAllowance(scenario::Element element);

/// Reals may differ by `tolerance` of their size or, where that is greater, of the typical size: a sum that
/// cancels keeps the error of its terms. Integers may not differ at all.
/// With a `width`, the values are rows of that many items, and a difference gets its pictures.
Disagreement differenceOf(const scenario::Create& object, const scenario::Data& right,
                          const scenario::Data& actual, double tolerance, std::uint64_t width = 0);

/// That an object holds these values, by the same rule.
scenario::Expect expectationOf(const scenario::Create& object, scenario::Data values, double tolerance);

/// How many items make a row of an object, if it has two dimensions; otherwise 0.
std::uint64_t rowLength(const scenario::Scenario& work, const scenario::Create& object);

}  // namespace clscope::analysis
