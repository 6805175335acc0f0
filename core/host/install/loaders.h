#pragma once

#include "core/host/install/machine.h"

namespace clscope::install {

/// Completes what a worker found out about a loader with what its file shows: who made it, which
/// variables it reads and where it looks. A loader that failed to open becomes Missing if there is no file.
void inspectLoader(const Machine& machine, Loader& loader);

/// Every loader for this processor on the library path or in an SDK's usual folder, but `inUse`.
Strings findOtherLoaders(const Machine& machine, const std::string& inUse);

}  // namespace clscope::install
