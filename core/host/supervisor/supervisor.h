#pragma once

#include <functional>

#include "core/base/result.h"
#include "core/model/protocol.h"
#include "core/os/host.h"

// Plans work and runs it in worker processes. Nothing here, and nothing that calls it, loads a driver.
// Each function blocks until it is done or cancelled. The only error is a worker that cannot be started.

namespace clscope::supervisor {

/// The argument that makes clscope-cli a worker.
inline constexpr const char* workerArgument = "--worker";

/// How long one step in a driver may take, in seconds.
struct Deadlines {
    double query = 10;
    double work = 60;
};

struct Progress {
    std::string activity;
    std::size_t done = 0;
    /// Zero while the amount of work is unknown.
    std::size_t total = 0;
};

struct Settings {
    /// The path of clscope-cli.
    std::string worker;
    os::Environment environment;
    Deadlines deadlines;
    /// Set it from any thread to stop soon, keeping what there is.
    const std::atomic<bool>* cancel = nullptr;
    /// Called from any thread, but one call at a time, with the report so far.
    std::function<void(const Report&, const Progress&)> observe;

    [[nodiscard]] bool cancelled() const { return cancel && *cancel; }
};

struct Scope {
    Depth depth = Depth::Properties;
    /// Also examine the installation, and try remedies for what is hidden.
    bool examine = false;
};

/// Finds the drivers and enumerates them, each in its own process.
Result<Report> explore(const Settings& settings, Scope scope);

struct Tasks {
    /// Indexes into Report::devices.
    std::vector<std::size_t> devices;
    Strings checks;
    Strings benchmarks;
};

/// Runs checks and then benchmarks, one device at a time. Earlier results with the same ids are replaced.
Result<Report> runTasks(const Settings& settings, Report report, const Tasks& tasks);

/// Builds a kernel on the devices all at once, explains the failures and tries the mechanical fixes.
Result<std::vector<DeviceBuild>> buildEverywhere(const Settings& settings, const Report& report,
                                                 const std::vector<std::size_t>& devices,
                                                 const KernelSource& source);

}  // namespace clscope::supervisor
