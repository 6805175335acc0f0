#pragma once

#include "core/scenario/scenario.h"

namespace clscope::checks {

/// Writes a few pixels in one kernel and reads them in another, into the last argument, which has
/// four values a pixel, or one for a depth image. The error says why a format cannot be tried.
Result<scenario::Scenario> formatScenario(const Device& device, const ImageFormat& format);

}  // namespace clscope::checks
