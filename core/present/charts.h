#pragma once

#include "core/present/document.h"

namespace clscope::present {

/// Gives axes to curves whose dots still hold values, and turns those into places.
Chart placed(Chart chart, double xBase, std::string_view xUnit, std::string_view yUnit, bool alwaysLog);

/// Nothing when no device has a result for it.
std::optional<Bars> barsFor(const Report& report, std::string_view benchmark);
/// Nothing when no device has a series for it.
std::optional<Chart> sweepChart(const Report& report, std::string_view benchmark);
/// Nothing until some device has both its arithmetic and its memory measured.
std::optional<Chart> roofline(const Report& report);

}  // namespace clscope::present
