#include "core/device/bench/bench.h"
#include "resources/embedded.h"

namespace clscope::bench {
namespace {

void roundTrip(Bench& bench) {
    opencl::Session& session = bench.session();
    const cl::Kernel kernel(session.build(std::string(kernels::count_launch), "").require(), "count_launch");
    const cl::Buffer count = bench.buffer(4);
    setArguments(kernel, count);
    // Profiling and events would add a cost of their own.
    const cl::CommandQueue queue = session.newQueue(0);

    std::uint32_t launches = 0;
    const auto launch = [&](std::uint64_t /*amount*/) {
        ++launches;
        queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(1), cl::NDRange(1));
        queue.finish();
        return cl::Event();
    };
    const auto verify = [&](std::uint64_t amount) {
        launch(amount);
        return bench.readWords(count, 1).front() == launches;
    };
    const Measurement measurement = bench.harness().measure({.label = "one work-item",
                                                             .work = each(1),
                                                             .enqueue = launch,
                                                             .verify = verify,
                                                             .overheadCounts = true},
                                                            thorough);
    bench.report(measurement, measurement.seconds);
}

constexpr catalog::BenchmarkInfo roundTripInfo{
    .id = "launch.round_trip",
    .place = 600,
    .label = "Launch round trip",
    .unit = "s",
    .meaning = "From enqueueing a one-item kernel until clFinish returns, by the host's clock.",
    .throughHost = true};
const Benchmark runRoundTrip(roundTripInfo, roundTrip);

}  // namespace
}  // namespace clscope::bench
