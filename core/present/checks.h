#pragma once

#include "core/present/document.h"

namespace clscope::present {

/// Verdicts, with a column for each device. With `everyCheck`, those that have not run have rows too.
Table checkTable(const Report& report, bool everyCheck);

/// All that is known about one check on one device, without a heading.
Document checkDetail(const CheckResult& check);

}  // namespace clscope::present
