#pragma once

#include "core/present/document.h"

namespace clscope::present {

/// Nothing when no device has a result for it.
std::optional<Bars> barsFor(const Report& report, std::string_view benchmark);
/// Nothing when no device has a series for it.
std::optional<Chart> sweepChart(const Report& report, std::string_view benchmark);
/// Nothing until some device has both its arithmetic and its memory measured.
std::optional<Chart> roofline(const Report& report);

}  // namespace clscope::present
