#pragma once

#include "core/host/supervisor/supervisor.h"

namespace clscope::supervisor {

struct Scope {
    Depth depth = Depth::Properties;
    /// Also examine the installation, and try remedies for what is hidden.
    bool examine = false;
};

/// Finds the drivers and enumerates them, each in its own process.
Result<Report> explore(const Settings& settings, Scope scope);

}  // namespace clscope::supervisor
