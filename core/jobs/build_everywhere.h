#pragma once

#include "core/host/supervisor/supervisor.h"

namespace clscope::supervisor {

/// Builds a kernel on the devices all at once, explains the failures and tries the mechanical fixes.
Result<std::vector<DeviceBuild>> buildEverywhere(const Settings& settings, const Report& report,
                                                 const std::vector<std::size_t>& devices,
                                                 const KernelSource& source);

}  // namespace clscope::supervisor
