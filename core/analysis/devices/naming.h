#pragma once

#include "core/model/report.h"

// Short names for people, which tell things apart.

namespace clscope::analysis {

/// "PoCL", "Rusticl", "NVIDIA"; otherwise the platform's own name.
std::string platformLabel(const Platform& platform);
/// The driver's platform with its library, or the library alone.
std::string driverLabel(const Report& report, std::size_t driver);

/// One for each device: its name, without what drivers pack into it, and its platform's label where
/// that adds something. No two are the same.
Strings deviceLabels(const Report& report);

}  // namespace clscope::analysis
