#pragma once

#include "core/present/document.h"

// What devices claim, as matrices with a column for each.

namespace clscope::present {

Table propertyTable(const Report& report);
Table extensionTable(const Report& report);
Table featureTable(const Report& report);
Table formatTable(const Report& report);

/// One platform's or device's properties by their CL_ names, none left out.
Facts propertyFacts(const Answers& answers);

}  // namespace clscope::present
