#include "core/device/bench/unit_clock.h"

#include <array>
#include <cmath>

#include "core/catalog/claims.h"
#include "resources/embedded.h"

namespace clscope::bench {
namespace {

/// Older cards' timers tick once a microsecond, which is a two-thousandth of this.
constexpr cl_uint cyclesCounted = 4'000'000;

}  // namespace

UnitClock::UnitClock(opencl::Session& session) : session_(session) {
    if (claims::computeCapability(session.device()) == Version{}) return;
    try {
        kernel_ = cl::Kernel(session.build(std::string(kernels::unit_clock), "").require(), "count_cycles");
    } catch (const cl::Error&) {
        kernel_ = cl::Kernel();
    }
}

std::optional<std::uint64_t> UnitClock::megahertz() const {
    if (!kernel_()) return std::nullopt;
    std::array<cl_uint, 2> counts{};
    try {
        const cl::Buffer out(session_.context(), CL_MEM_COPY_HOST_PTR, sizeof counts, counts.data());
        cl::Kernel kernel = kernel_;
        kernel.setArg(0, out);
        kernel.setArg(1, cyclesCounted);
        session_.running("count_cycles");
        session_.launch(kernel, {1}, {1});
        session_.queue().enqueueReadBuffer(out, CL_TRUE, 0, sizeof counts, counts.data());
    } catch (const cl::Error&) {
        return std::nullopt;
    }
    const auto [cycles, nanoseconds] = counts;
    if (cycles < cyclesCounted || nanoseconds == 0) return std::nullopt;
    return std::llround(1e3 * cycles / nanoseconds);
}

}  // namespace clscope::bench
