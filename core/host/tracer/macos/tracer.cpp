#include "core/host/tracer/tracer.h"

namespace clscope::tracer {

Result<Ending> run(const Order& /*order*/) {
    return failure(
        "clscope cannot trace on macOS: Apple's OpenCL has no layers. With --ssh it traces on a Linux "
        "machine.");
}

bool isRunning(std::uint64_t /*process*/) {
    return false;
}

void giveWay() {}

}  // namespace clscope::tracer
