#pragma once

#include "core/model/report.h"

// What the drivers gave one at a time, held against what a trial saw.

namespace clscope::analysis {

/// Sets each platform's programIndex from the trial that loaded everything together.
void placePlatforms(Report& report);

/// Platforms that programs see, though no explored driver has them.
std::vector<SeenPlatform> unexplainedPlatforms(const Report& report);

/// Whether a trial died, or missed devices that the driver has when it is alone.
bool losesDevices(const Report& report, const Trial& trial, std::size_t driver);

/// How many of a trial's platforms look like the driver's first.
std::size_t timesSeen(const Report& report, const Trial& trial, std::size_t driver);

/// Whether a single registration is enough to explain a death with everything loaded.
bool oneDriverStopsAll(const Report& report);

}  // namespace clscope::analysis
