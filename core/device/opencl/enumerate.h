#pragma once

#include "core/device/opencl/api.h"

namespace clscope::opencl {

/// Loads one driver, and sends all that it says about its platforms and devices.
void enumerate(const Enumerate& request, const Send& send);

/// Opens a loader and describes it. No driver may be registered: ocl-icd starts them all at the first call.
void probeLoader(const ProbeLoader& request, const Send& send);

}  // namespace clscope::opencl
