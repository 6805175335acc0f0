#pragma once

#include "core/present/document.h"

namespace clscope::present {

/// Which tool's listing a report was read from, and how much of it. Empty for any other report.
Document listingSummary(const Report& report);

/// The lines of that listing that were not understood; empty when there are none.
Document unreadLines(const Report& report);

}  // namespace clscope::present
