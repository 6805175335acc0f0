#pragma once

#include "core/host/install/machine.h"

namespace clscope::install {

/// The machine's state, short of its loaders. Call it before any driver is loaded: loading NVIDIA's
/// can itself load a kernel module and make device nodes.
Installation examine(const Machine& machine);

/// Each CL/cl.h in these folders, once.
std::vector<HeaderFile> findHeaders(const Machine& machine, const Strings& folders);

/// The variables that bear on OpenCL.
Dictionary<std::string> relevantVariables(const Machine& machine);

/// Asks the package manager, where there is one, which package each driver, loader and header belongs to.
void namePackages(const Machine& machine, Report& report);

std::string poclCacheFolder(const Machine& machine);

}  // namespace clscope::install
