#pragma once

#include "core/present/document.h"

namespace clscope::present {

/// Bars for every benchmark that has a result, with the curves and the roofline among them.
Document benchmarks(const Report& report);

}  // namespace clscope::present
