#pragma once

#include "core/present/document.h"

namespace clscope::present {

/// The parts of a report that a reader is given.
struct Parts {
    bool cards = false;
    /// The chain from loader to devices, and what else is known of the installation.
    bool installation = false;
    /// Every property, device by device.
    bool properties = false;
    /// The same as matrices, with extensions, features and formats.
    bool matrices = false;
    /// Kernels, logs and wrong values of the checks that failed.
    bool evidence = false;
    /// Findings of severity note.
    bool notes = true;
};

inline constexpr Parts forFiles{.cards = true, .installation = true, .matrices = true, .evidence = true};

/// The headline and the findings first; checks and benchmarks wherever the report has any.
Document wholeReport(const Report& report, Parts parts);

}  // namespace clscope::present
