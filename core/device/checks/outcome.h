#pragma once

#include "core/scenario/scenario.h"

namespace clscope::checks {

/// What came of running a scenario once. It stops at the first step that goes wrong.
struct Outcome {
    /// Nothing when all was right.
    std::optional<Cause> cause;
    /// What went wrong, as the middle of a sentence.
    std::string what;
    /// The index of the step that did.
    std::size_t step = 0;
    std::string buildLog;
    /// What the last expectation read back; of large data, the last piece.
    std::optional<scenario::Data> actual;
    /// The first few.
    std::vector<Mismatch> mismatches;
    Dictionary<double> measured;
    std::optional<Pictures> pictures;
    /// How long the last launch took, by the host's clock and by its event.
    double hostSeconds = 0;
    double eventSeconds = 0;

    explicit operator bool() const { return !cause; }
    [[nodiscard]] bool is(Mishap kind) const { return cause && cause->kind == kind; }
    /// Whether every call succeeded, and the result is not right.
    [[nodiscard]] bool isWrong() const {
        return is(Mishap::Wrong) || is(Mishap::NotRun) || is(Mishap::Silent);
    }
};

}  // namespace clscope::checks
