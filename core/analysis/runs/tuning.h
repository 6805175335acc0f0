#pragma once

#include "core/model/kernel_run.h"

// Which work-groups to try, and whether one is really quicker.

namespace clscope::analysis {

/// Shapes that divide the launch, of at most `most` work-items.
std::vector<Numbers> groupsToTry(const Numbers& global, std::uint64_t most);

double medianOf(std::vector<double> values);

/// How many times quicker the challenger is, from one time of each in every round. Nothing where that
/// could be noise.
std::optional<double> gainOf(const std::vector<double>& baseline, const std::vector<double>& challenger);

/// "TS=16, groups of 16×16".
std::string describe(const Variant& variant);

}  // namespace clscope::analysis
