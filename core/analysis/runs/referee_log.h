#pragma once

#include "core/model/kernel_run.h"

namespace clscope::analysis {

struct RefereeLog {
    /// One for each kind of fault and line, the causes before their effects.
    std::vector<RunDiagnosis> faults;
    /// What Oclgrind could not simulate; empty when it could.
    std::string obstacle;
};

/// Reads what Oclgrind wrote about a run.
RefereeLog readRefereeLog(std::string_view log);

inline constexpr std::string_view outOfBounds = "out_of_bounds";
inline constexpr std::string_view uninitializedRead = "uninitialized_read";
inline constexpr std::string_view barrierDivergence = "barrier_divergence";

}  // namespace clscope::analysis
