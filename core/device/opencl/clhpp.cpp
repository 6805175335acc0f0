#include "core/device/opencl/clhpp.h"

#include "core/catalog/errors.h"
#include "core/device/opencl/session.h"

namespace clscope::opencl {

std::string describe(const cl::Error& error) {
    if (error.err() == CL_SUCCESS) return formatText("{} returned null", error.what());
    return formatText("{} failed with {}", error.what(), catalog::errorText(error.err()));
}

Cause causeOf(const cl::Error& error) {
    return {.kind = dynamic_cast<const BuildError*>(&error) ? Mishap::NotBuilt : Mishap::Refused,
            .call = error.what(),
            .code = error.err()};
}

}  // namespace clscope::opencl
