#pragma once

#include "core/model/report.h"

// What a figure means.

namespace clscope::analysis {

/// Adds the hardware's limit where it can be derived, the cache levels of a latency curve, and what may have
/// slowed the device.
void interpret(const Report& report, const Device& device, BenchmarkResult& result);

/// The plateaus of a latency curve, nearest first.
std::vector<MemoryLevel> memoryLevels(const std::vector<SeriesPoint>& curve);

bool drivesDisplay(const Report& report, const Device& device);

}  // namespace clscope::analysis
