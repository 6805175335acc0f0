#include "core/analysis/interpret.h"

#include <array>

#include "core/analysis/rules.h"
#include "core/catalog/tasks.h"
#include "core/model/units.h"

namespace clscope::analysis {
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

    struct Rate {
        unsigned count;
        std::string_view what;
        unsigned worth;
    };
    const Dictionary<Rate> rates{{"compute.fp32", {unit->fp32, "multiply-adds", 2}},
                                 {"compute.fp64", {unit->fp64, "multiply-adds", 2}},
                                 {"compute.fp16", {unit->fp16, "multiply-adds", 2}},
                                 {"compute.int32", {unit->int32, "multiply-adds", 2}},
                                 {"compute.int8_dot", {unit->int32, "dot products", 8}},
                                 {"memory.local", {32, "banks", 4}}};
    const auto found = rates.find(benchmark);
    if (found == rates.end() || found->second.count == 0) return std::nullopt;
    const Rate& rate = found->second;
    return Limit{
        .value = static_cast<double>(units) * rate.count * rate.worth * static_cast<double>(clock) * 1e6,
        .derivation = formatText(
            "{} units × {} {} × {} {} × {} MHz{}", units, rate.count, rate.what, rate.worth,
            benchmark == "memory.local" ? "bytes" : "operations", formatCount(clock),
            clock > reported ? formatText(", as measured; the driver reports {}", formatCount(reported))
                             : "")};
}

std::vector<MemoryLevel> memoryLevels(const std::vector<SeriesPoint>& curve) {
    // Within a level, latency creeps up with misses in the TLB. Between caches it about doubles;
    // a large last cache can be nearer than that to the memory.
    constexpr double creep = 1.35;
    constexpr double step = 1.8;
    std::vector<MemoryLevel> levels;
    for (std::size_t first = 0, end = 0; first < curve.size(); first = end) {
        while (end < curve.size() && (end == first || curve[end].y < curve[first].y * creep)) ++end;
        // A lone point is a slope, unless the curve ends there.
        if (end - first < 2 && end < curve.size()) continue;
        // The memory's own latency shows only at the far end, where no cache helps.
        const std::size_t typical = end == curve.size() ? end - 1 : (first + end) / 2;
        const MemoryLevel level{.upToBytes = curve[end - 1].x, .seconds = curve[typical].y};
        if (levels.empty() || level.seconds > levels.back().seconds * (end == curve.size() ? creep : step)) {
            levels.push_back(level);
        } else {
            levels.back().upToBytes = level.upToBytes;
        }
    }
    return levels;
}

bool drivesDisplay(const Report& report, const Device& device) {
    const PciGpu* gpu = gpuOf(report, device);
    return (gpu && gpu->drivesDisplay) || device.flag("CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV") == true;
}

void interpret(const Report& report, const Device& device, BenchmarkResult& result) {
    if (!result.value) return;
    const auto clock = result.parameters.find(catalog::clockParameter);
    result.limit = limitOf(device, result.id,
                           clock == result.parameters.end() ? 0 : parseUnsigned(clock->second).value_or(0));
    if (result.limit && *result.value > result.limit->value) {
        // The clock is measured before and after, and may have been higher in between.
        result.notes.push_back(
            formatText("Faster than the clock allows ({}), so the real clock is higher and the "
                       "limit is unknown.",
                       result.limit->derivation));
        result.limit.reset();
    }
    if (result.id == "memory.latency") result.levels = memoryLevels(result.series);
    if (drivesDisplay(report, device))
        result.notes.emplace_back("This GPU also drives a display, which can slow it.");
}

}  // namespace clscope::analysis
