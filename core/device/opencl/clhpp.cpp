#include "core/device/opencl/clhpp.h"

#include "core/catalog/errors.h"

namespace clscope::opencl {

std::string describe(const cl::Error& error) {
    return formatText("{} failed with {}", error.what(), catalog::errorText(error.err()));
}

bool isShortage(const cl::Error& error) {
    // From a launch or a wait, CL_OUT_OF_RESOURCES usually means that the kernel crashed.
    const bool creating = std::string_view(error.what()).starts_with("clCreate");
    return error.err() == CL_MEM_OBJECT_ALLOCATION_FAILURE || error.err() == CL_OUT_OF_HOST_MEMORY ||
           (creating && (error.err() == CL_OUT_OF_RESOURCES || error.err() == CL_DEVICE_NOT_AVAILABLE));
}

}  // namespace clscope::opencl
