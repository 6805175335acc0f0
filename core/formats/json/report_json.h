#pragma once

#include "core/base/result.h"
#include "core/model/report.h"

namespace clscope::json {

/// Raised only when a reader of the previous version would misread the new one. See docs/report-format.md.
inline constexpr std::uint64_t formatVersion = 1;

std::string writeReport(const Report& report, bool indented = true);

/// The error completes the sentence "Cannot open FILE: …". Every index in the result is in range.
Result<Report> readReport(std::string_view text);

}  // namespace clscope::json
