#pragma once

#include <stdexcept>
#include <utility>

#include "core/device/opencl/session.h"

namespace clscope::bench {

/// Ends a benchmark with a reason in place of a figure.
class NoFigure : public std::runtime_error {
public:
    NoFigure(BenchmarkState state, const std::string& why) : std::runtime_error(why), state_(state) {}
    [[nodiscard]] BenchmarkState state() const { return state_; }

private:
    BenchmarkState state_;
};

/// Work that comes in any amount from 1 to `most`, so that one description suits a simulator and a GPU.
struct Workload {
    /// The kernel's form, in a few words.
    std::string label;
    std::uint64_t most = 1;
    /// The operations or bytes in an amount.
    std::function<double(std::uint64_t)> work;
    /// Enqueues an amount. An empty event leaves the timing to the host.
    std::function<cl::Event(std::uint64_t)> enqueue;
    /// Runs an amount just as enqueue() does, but so that no earlier output can pass for this one's,
    /// and says whether all of it is right.
    std::function<bool(std::uint64_t)> verify;
};

struct Effort {
    /// How long one launch should take.
    double launch = 0;
    /// How long to go on sampling when the spread does not settle.
    double budget = 0;
    std::size_t fewestSamples = 0;
    /// How long to keep the device busy before the first sample.
    double warmUp = 0;
};

/// For a figure, and for one candidate of a search or one point of a sweep.
inline constexpr Effort thorough{.launch = 0.010, .budget = 0.20, .fewestSamples = 7};
inline constexpr Effort brief{.launch = 0.003, .budget = 0.02, .fewestSamples = 5};

/// A launch longer than this could meet a display's watchdog.
inline constexpr double longestLaunch = 0.1;

struct Measurement {
    std::uint64_t amount = 0;
    /// The median launch.
    double seconds = 0;
    /// Work a second.
    double rate = 0;
    double spread = 0;
    std::size_t samples = 0;
    Timer timer = Timer::Host;
    /// The event timer was there, and the host's clock contradicted it.
    bool timerDistrusted = false;
    /// Every late sample was clearly slower than every early one.
    bool slowedDown = false;
};

/// Grows the launch from tiny, samples it and verifies it. Throws NoFigure when the output is wrong.
Measurement measure(opencl::Session& session, const Workload& workload, Effort effort);

/// The statistics of launches timed by both clocks. Event times are used only where the host's bear them out.
Measurement summarise(const std::vector<double>& hostSeconds, const std::vector<double>& eventSeconds);

/// Runs `enqueue(first, count)` over 0 to `total` in launches that grow from tiny and stay short.
/// Returns how far it got before `seconds` ran out.
std::uint64_t coverWithin(opencl::Session& session, double seconds, std::uint64_t total,
                          const std::function<void(std::uint64_t, std::uint64_t)>& enqueue);

/// Successive stretches of a range, so that a launch smaller than its buffer does not find its data in a
/// cache.
class Window {
public:
    explicit Window(std::uint64_t total) : total_(total) {}
    /// Where the next `count` begin.
    std::uint64_t advance(std::uint64_t count) {
        if (next_ + count > total_) next_ = 0;
        return std::exchange(next_, next_ + count);
    }

private:
    std::uint64_t total_;
    std::uint64_t next_ = 0;
};

}  // namespace clscope::bench
