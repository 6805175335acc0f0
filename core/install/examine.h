#pragma once

#include "core/install/machine.h"

namespace clscope::install {

/// The machine's state, short of its loaders. Call it before any driver is loaded: loading NVIDIA's
/// can itself load a kernel module and make device nodes.
Installation examine(const Machine& machine);

/// The variables that bear on OpenCL.
Dictionary<std::string> relevantVariables(const Machine& machine);

/// Asks the package manager which package each driver, loader and header belongs to.
void namePackages(const Machine& machine, Report& report);

std::vector<PciGpu> findGpus(const Machine& machine);
std::vector<DeviceNode> findDeviceNodes(const Machine& machine);
std::optional<NvidiaState> findNvidiaState(const Machine& machine);

}  // namespace clscope::install
