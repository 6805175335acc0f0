#pragma once

#include "core/host/install/machine.h"

namespace clscope::install {

std::vector<PciGpu> findGpus(const Machine& machine);
std::vector<DeviceNode> findDeviceNodes(const Machine& machine);
std::optional<NvidiaState> findNvidiaState(const Machine& machine);

}  // namespace clscope::install
