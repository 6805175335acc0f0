#include "core/device/bench/harness.h"

#include <cmath>
#include <span>

namespace clscope::bench {
namespace {

using opencl::Session;
using opencl::Stopwatch;

/// A launch at most this many times the last keeps a sudden slowdown, as at the edge of a cache, short.
constexpr double fastestGrowth = 8;
constexpr double settledSpread = 0.005;
constexpr std::size_t mostSamples = 2000;

double quantile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    const double place = share * static_cast<double>(values.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)],
                     place - static_cast<double>(below));
}

std::uint64_t grown(std::uint64_t amount, double took, double wanted) {
    const double factor = std::min(fastestGrowth, wanted / took);
    return std::max<std::uint64_t>(1, static_cast<std::uint64_t>(static_cast<double>(amount) * factor));
}

struct Sample {
    double host = 0;
    /// Negative where the driver gives no time.
    double event = -1;
};

Sample sampleOnce(Session& session, const Workload& workload, std::uint64_t amount) {
    session.running("a benchmark");
    const Stopwatch watch;
    const cl::Event event = workload.enqueue(amount);
    if (event()) session.queue().finish();
    Sample sample{.host = watch.seconds()};
    if (!event()) return sample;
    try {
        const opencl::EventTimes times = Session::timesOf(event);
        sample.event = static_cast<double>(times.end - times.start) * 1e-9;
    } catch (const cl::Error&) {
        sample.event = -1;
    }
    return sample;
}

std::uint64_t chooseAmount(Session& session, const Workload& workload, double wanted) {
    for (std::uint64_t amount = 1;;) {
        double took = sampleOnce(session, workload, amount).host;
        // A slow launch may only have been a late compilation, or a first touch of its pages.
        if (took > wanted / 2) took = std::min(took, sampleOnce(session, workload, amount).host);
        const std::uint64_t next = std::min(workload.most, grown(amount, took, wanted));
        if (took > wanted * 2) return next;
        if (took > wanted * 0.7 || next <= amount) return amount;
        amount = next;
    }
}

void verify(Session& session, const Workload& workload, std::uint64_t amount) {
    session.running("a benchmark");
    if (workload.verify(amount)) return;
    throw NoFigure(BenchmarkState::Invalid,
                   "The output was wrong, with no error from the driver (" + workload.label + ").");
}

}  // namespace

Measurement summarise(const std::vector<double>& hostSeconds, const std::vector<double>& eventSeconds) {
    // The host's time holds the event's, plus the cost of a launch.
    constexpr double launchCost = 100e-6;
    const double host = quantile(hostSeconds, 0.5);
    const double event = quantile(eventSeconds, 0.5);
    const bool plausible = event <= host * 1.01 && event >= std::max(host * 0.5, (host * 0.95) - launchCost);
    const std::vector<double>& times = plausible ? eventSeconds : hostSeconds;

    Measurement result{.seconds = plausible ? event : host,
                       .samples = times.size(),
                       .timer = plausible ? Timer::Device : Timer::Host};
    result.spread = (quantile(times, 0.75) - quantile(times, 0.25)) / result.seconds;
    result.timerDistrusted =
        event >= 0 && (event > host * 1.01 || (host > 10 * launchCost && event < host * 0.5));
    if (const std::size_t third = times.size() / 3; third >= 3) {
        result.slowedDown = std::ranges::min(std::span(times).last(third)) >
                            1.05 * std::ranges::max(std::span(times).first(third));
    }
    return result;
}

Measurement measure(Session& session, const Workload& workload, Effort effort) {
    // A kernel that does nothing is found out before it is grown without end.
    verify(session, workload, 1);
    const std::uint64_t amount = chooseAmount(session, workload, effort.launch);
    for (const Stopwatch warming; warming.seconds() < effort.warmUp;) sampleOnce(session, workload, amount);

    std::vector<double> host;
    std::vector<double> event;
    const Stopwatch watch;
    const auto enough = [&] {
        if (host.size() < effort.fewestSamples)
            return host.size() >= 3 && watch.seconds() > 5 * effort.budget;
        if (watch.seconds() > effort.budget || host.size() >= mostSamples) return true;
        return watch.seconds() > effort.budget / 3 && host.size() % 4 == 0 &&
               summarise(host, event).spread < settledSpread;
    };
    while (!enough()) {
        const Sample sample = sampleOnce(session, workload, amount);
        host.push_back(sample.host);
        event.push_back(sample.event);
    }
    verify(session, workload, amount);

    Measurement result = summarise(host, event);
    if (result.seconds <= 0)
        throw NoFigure(BenchmarkState::Skipped, "No clock here is fine enough to time it.");
    result.amount = amount;
    result.rate = workload.work(amount) / result.seconds;
    return result;
}

std::uint64_t coverWithin(Session& session, double seconds, std::uint64_t total,
                          const std::function<void(std::uint64_t, std::uint64_t)>& enqueue) {
    std::uint64_t done = 0;
    double spent = 0;
    double longest = 0;
    for (std::uint64_t count = 1; done < total && spent - longest < seconds;) {
        session.running("a benchmark");
        count = std::min(count, total - done);
        const Stopwatch watch;
        enqueue(done, count);
        session.queue().finish();
        const double took = watch.seconds();
        done += count;
        spent += took;
        // The longest launch is not counted: it may have been a compilation.
        longest = std::max(longest, took);
        count = grown(count, took, thorough.launch);
    }
    return done;
}

}  // namespace clscope::bench
