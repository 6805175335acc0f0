#pragma once

#include "core/host/supervisor/supervisor.h"
#include "core/model/survey.h"

namespace clscope::supervisor {

/// Enumerates one driver, starting a new worker after each death, so that one bad query costs only
/// itself. `partial` gets the survey so far before any step that may take long.
Survey surveyDriver(const Settings& settings, const Driver& driver, Depth depth,
                    const std::function<void(const Survey&)>& partial);

/// Describes a loader in a worker. An empty path means the one that programs get.
tl::expected<Loader, Excuse> probeLoader(const Settings& settings, const std::string& path);

}  // namespace clscope::supervisor
