#pragma once

#include "core/base/result.h"
#include "core/base/units.h"
#include "core/model/report.h"

// Both functions may be called from several threads at once.

namespace clscope::importing {

inline constexpr std::size_t largestReport = 32 * mebi;

/// Reads a report of ours (JSON, HTML or a zipped bundle) or another tool's listing, whichever the bytes
/// hold. The error is a clause, such as "it is empty".
Result<Report> parseReport(std::string_view bytes);

/// Whether the bytes are a report of ours, a zipped bundle or a known tool's listing.
bool isReport(std::string_view bytes);

}  // namespace clscope::importing
