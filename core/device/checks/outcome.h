#pragma once

#include "core/model/check_result.h"

namespace clscope::opencl {
class Session;
}

namespace clscope::checks {

/// What came of running an experiment once.
struct Outcome {
    enum class Kind : std::uint8_t {
        Right,
        NotBuilt,
        CallFailed,
        /// A call failed as it may when memory is busy.
        Shortage,
        Wrong,
    };

    Kind kind = Kind::Right;
    /// What went wrong, as the middle of a sentence.
    std::string what;
    int error = 0;
    std::string buildLog;
    /// What was read back, by argument.
    std::vector<Values> actual;
    /// The first few.
    std::vector<Mismatch> mismatches;
    /// How long the last launch took, by the host's clock and by its event.
    double hostSeconds = 0;
    double eventSeconds = 0;

    explicit operator bool() const { return kind == Kind::Right; }
};

/// The reproducer that core/export writes must do just what this does.
Outcome runExperiment(opencl::Session& session, const Experiment& experiment,
                      const std::string& extraOptions);

}  // namespace clscope::checks
