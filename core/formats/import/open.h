#pragma once

#include "core/base/result.h"
#include "core/model/report.h"

// Both functions may be called from several threads at once.

namespace clscope::importing {

/// Reads a report of ours (JSON, HTML or a zipped bundle) or another tool's listing, whichever the bytes
/// hold. The error is a clause, such as "it is empty".
Result<Report> parseReport(std::string_view bytes);

/// Opens a file or a bundle's folder; "-" is standard input. The error is a sentence.
Result<Report> openReport(const std::string& path);

}  // namespace clscope::importing
