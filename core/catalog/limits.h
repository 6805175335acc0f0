#pragma once

#include "core/model/report.h"

namespace clscope::catalog {

/// The most that the hardware can do in a benchmark, at the higher of its reported and its measured clock.
/// Only NVIDIA's queries tell enough. A CPU's clock is not its boost clock, and no query gives a memory bus.
std::optional<Limit> limitOf(const Device& device, std::string_view benchmark,
                             std::uint64_t measuredClock = 0);

}  // namespace clscope::catalog
