// macOS has one implementation, the OpenCL framework, which is part of the system. Nothing registers a
// driver and there is no other loader, so the framework is explored as a stand-alone library.

#include "core/host/install/examine.h"
#include "core/host/install/libraries.h"
#include "core/host/install/loaders.h"
#include "core/host/install/registrations.h"
#include "core/os/shared_library.h"

namespace clscope::install {

Installation examine(const Machine& machine) {
    return {.commaLocale = os::commaLocale(machine.environment)};
}

void inspectLoader(const Machine& /*machine*/, Loader& loader) {
    // The framework is in the system's shared cache, and has no file to read.
    if (loader.path.empty()) loader.path = os::loaderName();
    loader.maker = "Apple";
}

Strings findOtherLoaders(const Machine& /*machine*/, const std::string& /*inUse*/) {
    return {};
}

std::vector<Driver> findRegistrations(const Machine& /*machine*/, const Loader& /*loader*/) {
    return {};
}

std::vector<Driver> findUnregistered(const Machine& /*machine*/, const std::vector<Driver>& /*registered*/) {
    return {};
}

void explainLoadFailure(const Machine& /*machine*/, Driver& /*driver*/) {}

void namePackages(const Machine& /*machine*/, Report& /*report*/) {}

}  // namespace clscope::install
