#include "core/host/tracer/tracer.h"

namespace clscope::tracer {

Result<Ending> run(const Order& /*order*/) {
    return failure(
        "clscope cannot trace on Windows: its layer has not been built for Windows. With --ssh it traces on "
        "a Linux machine.");
}

bool isRunning(std::uint64_t /*process*/) {
    return false;
}

void giveWay() {}

}  // namespace clscope::tracer
