#pragma once

#include <functional>
#include <memory>

#include "core/base/result.h"
#include "core/model/protocol.h"
#include "core/os/host.h"

// Plans work and runs it in worker processes. Nothing here, and nothing that calls it, loads a driver.
// Each function blocks until it is done or cancelled. The only error is a worker that cannot be started.

namespace clscope::supervisor {

/// The argument that makes clscope-cli a worker.
inline constexpr const char* workerArgument = "--worker";

/// How long one step in a driver may take, in seconds. Until it has started, a driver gets the longer.
struct Deadlines {
    double query = 10;
    double work = 60;
};

struct Settings {
    /// The path of clscope-cli.
    std::string worker;
    os::Environment environment;
    Deadlines deadlines;
    /// Set it from any thread to stop soon, keeping what there is.
    const std::atomic<bool>* cancel = nullptr;
    /// Set when the run has stood still, stopped by a signal or asleep with the machine.
    std::shared_ptr<std::atomic<bool>> paused = std::make_shared<std::atomic<bool>>();

    [[nodiscard]] bool cancelled() const { return cancel && *cancel; }
};

}  // namespace clscope::supervisor
