#include "core/device/bench/chains.h"
#include "resources/embedded.h"

namespace clscope::bench {
namespace {

constexpr std::uint64_t loadsPerTurn = 32;

Workload workloadFor(Bench& bench, std::uint64_t lanes, std::uint64_t wantedGroup) {
    // The tile is three vectors a work-item, and half of local memory is left to the compiler.
    const std::uint64_t room = bench.device().number("CL_DEVICE_LOCAL_MEM_SIZE").value_or(16 * kibi) / 2;
    const std::uint64_t group = bench.groupUpTo(std::min(wantedGroup, room / (3 * lanes * 4)));
    const std::uint64_t span = std::max<std::uint64_t>(group, 16);
    const std::uint64_t stride = span / 16;
    const std::uint64_t step = std::max<std::uint64_t>(1, group / 8);
    const GroupProgram program =
        bench.compile(formatText("{}{}", kernels::vectors, kernels::local_read),
                      formatText("-DLANES={} -DSPAN={} -DSTRIDE={}", lanes, span, stride), group, {"chains"});
    const auto expected = [=, items = program.group](std::uint32_t turns, std::uint32_t salt) {
        Reals sums;
        for (std::uint64_t item = 0; item < items; ++item) {
            std::uint64_t sum = 0;
            for (std::uint64_t load = 0; load < turns * loadsPerTurn; ++load) {
                const std::uint64_t at =
                    ((item + (load / loadsPerTurn * step)) & (span - 1)) + (load % loadsPerTurn * stride);
                sum += (at * at) + salt;
            }
            sums.push_back(word(sum * (lanes * (lanes + 1) / 2)));
        }
        return sums;
    };
    return chainWorkload(bench, {.label = formatText("uint{}", lanes),
                                 .program = program,
                                 .in = {static_cast<double>(step)},
                                 .period = program.group,
                                 .workPerTurn = loadsPerTurn * lanes * 4,
                                 .expected = expected});
}

void localMemory(Bench& bench) {
    std::vector<Candidate> candidates{[&] { return workloadFor(bench, 4, 256); }};
    if (claims::isCpu(bench.device())) candidates.emplace_back([&] { return workloadFor(bench, 16, 1); });
    bench.measureBest(candidates);
    if (bench.device().text("CL_DEVICE_LOCAL_MEM_TYPE") == "CL_GLOBAL") {
        bench.note({.kind = RemarkKind::LocalIsGlobal});
    }
}

constexpr catalog::BenchmarkInfo localMemoryInfo{
    .id = "memory.local",
    .place = 330,
    .label = "Local memory read",
    .unit = "B/s",
    .meaning = "Reads the memory that a work-group shares. Each byte read counts once.",
    .bottleneck = catalog::Bottleneck::LocalBanks};
const Benchmark runLocalMemory(localMemoryInfo,
                               [](Bench& bench) { bench.withClock([&] { localMemory(bench); }); });

}  // namespace
}  // namespace clscope::bench
