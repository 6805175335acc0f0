#pragma once

#include "core/model/comparison.h"
#include "core/model/report.h"

namespace clscope::compare {

/// Indexes into the devices of the first report and of the second.
using ChosenPairs = std::vector<std::array<std::size_t, 2>>;

/// Every device of both reports, once: those that the user paired, then by identity, then by likeness.
/// Of two chosen pairs that share a device, the earlier holds.
std::vector<DevicePair> pairDevices(const Report& before, const Report& after,
                                    const ChosenPairs& chosen = {});

}  // namespace clscope::compare
