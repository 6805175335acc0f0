#include "core/device/bench/benchmarks.h"

namespace clscope::bench {

Benchmark benchmarkNamed(const std::string& id) {
    static const Dictionary<Benchmark> all{
        {"compute.fp32", [](Bench& bench) { bench.withClock([&] { multiplyAdd(bench, "float"); }); }},
        {"compute.fp64", [](Bench& bench) { bench.withClock([&] { multiplyAdd(bench, "double"); }); }},
        {"compute.fp16", [](Bench& bench) { bench.withClock([&] { multiplyAdd(bench, "half"); }); }},
        {"compute.int32", [](Bench& bench) { bench.withClock([&] { multiplyAdd(bench, "uint"); }); }},
        {"compute.int64", [](Bench& bench) { bench.withClock([&] { multiplyAdd(bench, "ulong"); }); }},
        {"compute.int8_dot", [](Bench& bench) { bench.withClock([&] { dotProduct(bench); }); }},
        {"matrix.fp16", [](Bench& bench) { matrixUnits(bench, "FP16"); }},
        {"matrix.bf16", [](Bench& bench) { matrixUnits(bench, "BF16"); }},
        {"matrix.tf32", [](Bench& bench) { matrixUnits(bench, "TF32"); }},
        {"matrix.int8", [](Bench& bench) { matrixUnits(bench, "INT8"); }},
        {"memory.read", memoryRead},
        {"memory.write", memoryWrite},
        {"memory.copy", memoryCopy},
        {"memory.local", [](Bench& bench) { bench.withClock([&] { localMemory(bench); }); }},
        {"memory.latency", latency},
        {"memory.working_set", workingSet},
        {"image.read", imageRead},
        {"image.write", imageWrite},
        {"transfer.to_device", [](Bench& bench) { transfer(bench, true); }},
        {"transfer.from_device", [](Bench& bench) { transfer(bench, false); }},
        {"launch.round_trip", roundTrip},
        {"workgroup.throughput", groupThroughput},
    };
    return all.at(id);
}

}  // namespace clscope::bench
