#include "core/catalog/limits.h"

#include <array>

#include "core/base/units.h"
#include "core/catalog/benchmarks.h"
#include "core/catalog/claims.h"

namespace clscope::catalog {
namespace {

/// Multiply-adds a clock in one multiprocessor, from the throughput table of NVIDIA's CUDA programming guide.
struct NvidiaUnit {
    Version capability;
    unsigned fp32;
    unsigned fp64;
    unsigned fp16;
    unsigned int32;
};

constexpr auto nvidiaUnits = std::to_array<NvidiaUnit>({
    {{6, 0}, 64, 32, 128, 0},
    {{6, 1}, 128, 4, 0, 0},
    {{7, 0}, 64, 32, 128, 64},
    {{7, 5}, 64, 2, 128, 64},
    {{8, 0}, 64, 32, 256, 64},
    {{8, 6}, 128, 2, 0, 64},
    {{8, 9}, 128, 2, 128, 64},
    {{9, 0}, 128, 64, 256, 64},
});

/// What one unit does in a clock.
struct Rate {
    unsigned count = 0;
    std::string_view what = "multiply-adds";
    unsigned worth = 2;
    std::string_view of = "operations";
};

Rate rateOf(const NvidiaUnit& unit, Bottleneck bottleneck) {
    switch (bottleneck) {
    case Bottleneck::Fp32: return {.count = unit.fp32};
    case Bottleneck::Fp64: return {.count = unit.fp64};
    case Bottleneck::Fp16: return {.count = unit.fp16};
    case Bottleneck::Int32: return {.count = unit.int32};
    case Bottleneck::DotProducts: return {.count = unit.int32, .what = "dot products", .worth = 8};
    case Bottleneck::LocalBanks: return {.count = 32, .what = "banks", .worth = 4, .of = "bytes"};
    case Bottleneck::Unknown: break;
    }
    return {};
}

/// Some drivers report a clock of 0, 1 or 5 MHz.
constexpr std::uint64_t slowestRealClock = 100;

}  // namespace

std::optional<Limit> limitOf(const Device& device, std::string_view benchmark, std::uint64_t measuredClock) {
    const auto* const unit =
        std::ranges::find(nvidiaUnits, claims::computeCapability(device), &NvidiaUnit::capability);
    const auto units = device.number("CL_DEVICE_MAX_COMPUTE_UNITS").value_or(0);
    const auto reported = device.number("CL_DEVICE_MAX_CLOCK_FREQUENCY").value_or(0);
    const auto clock = std::max(reported, measuredClock);
    if (unit == nvidiaUnits.end() || units == 0 || clock < slowestRealClock) return std::nullopt;

    const Rate rate = rateOf(*unit, benchmarkInfo(benchmark).bottleneck);
    if (rate.count == 0) return std::nullopt;
    return Limit{
        .value = static_cast<double>(units) * rate.count * rate.worth * static_cast<double>(clock) * 1e6,
        .derivation = formatText(
            "{} units × {} {} × {} {} × {} MHz{}", units, rate.count, rate.what, rate.worth, rate.of,
            formatCount(clock),
            clock > reported ? formatText(", as measured; the driver reports {}", formatCount(reported))
                             : "")};
}

}  // namespace clscope::catalog
