#pragma once

#include "core/base/result.h"
#include "core/model/report.h"

namespace clscope::importing {

/// Of drivers, of platforms and of devices.
inline constexpr std::size_t mostOfAKind = 1024;

/// Refuses what no machine has. A matrix has a cell for each device and each name, so without a limit
/// a small file could ask for billions.
Result<> checkLimits(const Report& report);

}  // namespace clscope::importing
