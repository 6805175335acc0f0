#pragma once

#include "core/model/report.h"

// What varies between runs, or between like machines, and means nothing.

namespace clscope::compare {

/// A reading of the moment, such as a temperature, or the place of one card among its like.
bool isIncidental(const Device& device, std::string_view property);

/// A size that follows from the amount of memory, which no two hosts leave quite the same.
bool followsMemory(std::string_view property);
/// The share by which such a size may differ.
inline constexpr double memorySlack = 0.02;

/// The least share by which a figure must move to have changed, however steady its samples were.
double noiseFloor(const Device& device, std::string_view benchmark);
/// The same, for figures whose samples had these spreads.
double noiseOf(double floor, double oneSpread, double otherSpread);

/// How far apart two amounts are, as a share of the larger.
double gapBetween(double one, double other);

}  // namespace clscope::compare
