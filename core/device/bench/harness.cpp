#include "core/device/bench/harness.h"

#include <cmath>

#include "resources/embedded.h"

namespace clscope::bench {

Sample Harness::timed(const std::function<cl::Event()>& enqueue) {
    session_.running("a benchmark");
    const opencl::Stopwatch watch;
    const cl::Event event = enqueue();
    if (event()) session_.queue().finish();
    Sample sample{.host = watch.seconds()};
    if (!event()) return sample;
    try {
        const opencl::EventTimes times = opencl::Session::timesOf(event);
        sample.event = static_cast<double>(times.end - times.start) * 1e-9;
    } catch (const cl::Error&) {
        sample.event = -1;
    }
    return sample;
}

Sample Harness::emptyLaunch() {
    const auto launch = [&] { return session_.launch(emptyKernel_, {1}, {1}); };
    if (!emptyKernel_()) {
        cl::Kernel kernel(session_.build(std::string(kernels::count_launch), "").require(), "count_launch");
        cl_uint zero = 0;
        count_ = cl::Buffer(session_.context(), CL_MEM_COPY_HOST_PTR, sizeof zero, &zero);
        kernel.setArg(0, count_);
        emptyKernel_ = kernel;
        timed(launch);
    }
    const Sample sample = timed(launch);
    overhead_ = std::lerp(overhead_, sample.host, 0.3);
    return sample;
}

Measurement Harness::measure(const Workload& workload, Effort effort) {
    const auto verify = [&](std::uint64_t amount) {
        session_.running("a benchmark");
        if (!workload.verify(amount))
            throw NoFigure(BenchmarkState::Invalid,
                           {.kind = RemarkKind::WrongOutput, .subject = workload.label});
    };
    // A kernel that does nothing is found out before it is grown without end.
    verify(1);
    Launches launches{
        .of = [&](std::uint64_t amount) { return timed([&] { return workload.enqueue(amount); }); },
        .most = workload.most};
    if (!workload.overheadCounts)
        launches.empty = [&] { return workload.empty ? timed(workload.empty) : emptyLaunch(); };
    Measurement result = timeLaunches(launches, effort);
    verify(result.amount);

    if (result.seconds <= 0) throw NoFigure(BenchmarkState::Skipped, {.kind = RemarkKind::CoarseClock});
    if (result.overhead > result.seconds * mostOverhead) {
        throw NoFigure(BenchmarkState::Skipped, {.kind = RemarkKind::SlowLaunch,
                                                 .overheadSeconds = result.overhead,
                                                 .launchSeconds = result.seconds});
    }
    result.rate = workload.work(result.amount) / result.seconds;
    return result;
}

std::uint64_t Harness::coverWithin(double seconds, std::uint64_t total,
                                   const std::function<void(std::uint64_t, std::uint64_t)>& enqueue) {
    const auto finished = [&](std::uint64_t first, std::uint64_t count) {
        return timed([&] {
                   enqueue(first, count);
                   session_.queue().finish();
                   return cl::Event();
               })
            .host;
    };
    return cover(seconds, total, finished, [&] { return emptyLaunch(); });
}

bool Harness::hasTimeFor(const opencl::Stopwatch& sweep) const {
    constexpr double usualSeconds = 4;
    // A sweep that slow launches cut short would take a cache for the memory.
    return sweep.seconds() < usualSeconds * (workFor(brief, overhead_) + overhead_) / brief.launch;
}

}  // namespace clscope::bench
