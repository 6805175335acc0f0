#include "core/device/bench/arena.h"

namespace clscope::bench {
namespace {

void workingSet(Bench& bench) {
    const Arena& arena = bench.arena();
    StreamShape shape = usualShape(bench.device());
    // More loads an item leave less of the time to the sum at the end, which a cache would show up.
    shape.loads = std::max<std::uint64_t>(shape.loads, 32);
    const Stream stream(bench, shape);
    bench.result().parameters["kernel"] = stream.label();

    std::optional<Measurement> best;
    const opencl::Stopwatch watch;
    for (std::uint64_t bytes = 16 * kibi;
         bytes <= std::min(arena.bytes(), gibi) && bench.harness().hasTimeFor(watch); bytes *= 2) {
        std::uint64_t next = 0;
        // Each launch carries on where the last stopped, so that even a short one meets the whole set in
        // turn.
        const auto launch = [&](std::uint64_t count, std::uint32_t salt) {
            const std::uint64_t first = next % std::max<std::uint64_t>(1, bytes / stream.chunkBytes());
            next = first + count;
            return stream.read(arena, first, count, salt, bytes);
        };
        const Workload workload{.label = stream.label(),
                                .most = Arena::mostGroups,
                                .work = each(stream.chunkBytes()),
                                .enqueue = [&](std::uint64_t count) { return launch(count, 0); },
                                .verify =
                                    [&](std::uint64_t count) {
                                        const std::uint32_t salt = bench.salt();
                                        launch(count, salt);
                                        return arena.sumsAre((next - count) * stream.chunkBytes(),
                                                             stream.chunkBytes(), count, salt, 0, bytes);
                                    }};
        const Measurement measurement = bench.harness().measure(workload, brief);
        bench.result().series.push_back({.x = static_cast<double>(bytes), .y = measurement.rate});
        if (best && measurement.rate <= best->rate) continue;
        best = measurement;
        bench.result().parameters["best_at"] = formatBytes(bytes);
    }
    if (!best)
        throw NoFigure(BenchmarkState::Skipped, {.kind = RemarkKind::SlowToFill, .subject = "a buffer"});
    bench.report(*best, best->rate);
}

constexpr catalog::BenchmarkInfo workingSetInfo{.id = "memory.working_set",
                                                .place = 350,
                                                .label = "Read speed by working set",
                                                .unit = "B/s",
                                                .method = 2,
                                                .meaning =
                                                    "Reads a small buffer many times over. The figure is the "
                                                    "fastest size, and so a cache's speed, not the memory's.",
                                                .sweep = {.axis = "Working set", .unit = "B"}};
const Benchmark runWorkingSet(workingSetInfo, workingSet);

}  // namespace
}  // namespace clscope::bench
