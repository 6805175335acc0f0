#pragma once

#include "core/host/supervisor/supervisor.h"

namespace clscope::supervisor {

struct Tasks {
    /// Indexes into Report::devices.
    std::vector<std::size_t> devices;
    Strings checks;
    Strings benchmarks;
};

/// Runs checks and then benchmarks, one device at a time. Earlier results with the same ids are replaced.
Result<Report> runTasks(const Settings& settings, Report report, const Tasks& tasks);

}  // namespace clscope::supervisor
