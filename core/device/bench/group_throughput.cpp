#include "core/device/bench/arena.h"
#include "resources/embedded.h"

namespace clscope::bench {
namespace {

constexpr std::uint64_t bytesPerItem = 64;

Measurement measureSize(Bench& bench, const Arena& arena, const cl::Kernel& kernel, std::uint64_t size) {
    const std::uint64_t groupBytes = size * bytesPerItem;
    Window window(arena.bytes() / groupBytes);
    const auto launch = [&](std::uint64_t first, std::uint64_t groups, std::uint32_t salt) {
        setArguments(kernel, arena.data(), word(first), arena.sums(), salt, cl::Local(size * 4));
        return bench.session().launch(kernel, {groups * size}, {size});
    };
    const auto verify = [&](std::uint64_t groups) {
        const std::uint64_t first = window.advance(groups);
        const std::uint32_t salt = bench.salt();
        launch(first, groups, salt);
        return arena.sumsAre(first * groupBytes, groupBytes, groups, salt);
    };
    return bench.harness().measure(
        {.label = formatText("groups of {}", size),
         .most = std::min(arena.bytes() / groupBytes, Arena::mostGroups),
         .work = each(groupBytes),
         .enqueue = [&](std::uint64_t groups) { return launch(window.advance(groups), groups, 0); },
         .verify = verify},
        brief);
}

void groupThroughput(Bench& bench) {
    const Arena& arena = bench.arena();
    arena.vouchForSize();
    const cl::Kernel kernel(bench.session().build(std::string(kernels::group_throughput), "").require(),
                            "group_throughput");
    const std::uint64_t owed = bench.session().groupLimit(kernel);
    const std::uint64_t fitting = bench.device().number("CL_DEVICE_LOCAL_MEM_SIZE").value_or(kibi) / 2 / 4;
    const std::uint64_t largest =
        bench.groupUpTo(std::min({fitting, arena.bytes() / bytesPerItem, 8 * kibi}));

    std::optional<Measurement> best;
    for (std::uint64_t size = 1; size <= largest; size *= 2) {
        Measurement measurement;
        // Beyond the kernel's own limit a driver may do as it likes; the curve just ends.
        try {
            measurement = measureSize(bench, arena, kernel, size);
        } catch (const NoFigure& reason) {
            if (size <= owed || reason.tooQuickToTime()) throw;
            break;
        } catch (const cl::Error&) {
            if (size <= owed) throw;
            break;
        }
        bench.result().series.push_back({.x = static_cast<double>(size), .y = measurement.rate});
        if (best && measurement.rate <= best->rate) continue;
        best = measurement;
        bench.result().parameters["best_at"] = formatText("{}", size);
    }
    if (best) bench.report(*best, best->rate);
}

constexpr catalog::BenchmarkInfo groupThroughputInfo{
    .id = "workgroup.throughput",
    .place = 700,
    .label = "Speed by work-group size",
    .unit = "B/s",
    .method = 2,
    .meaning =
        "A sum through local memory at each work-group size. The figure is the input read at the best size.",
    .sweep = {.axis = "Work-group size"},
    .role = catalog::Role::BestGroup};
const Benchmark runGroupThroughput(groupThroughputInfo, groupThroughput);

}  // namespace
}  // namespace clscope::bench
