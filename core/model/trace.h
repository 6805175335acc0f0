#pragma once

#include <optional>

#include "core/base/enum_names.h"
#include "core/base/text.h"

// What is kept of a traced program's run. Times are in seconds.

namespace clscope {

struct ProgramCommand {
    /// The program, and then its arguments.
    Strings words;
    /// Empty for the working folder.
    std::string folder;
    /// Added to the environment.
    Dictionary<std::string> variables;

    bool operator==(const ProgramCommand&) const = default;
};

struct TracedKernel {
    std::string name;
    std::uint64_t launches = 0;
    /// How many of them the device timed. The others are taken to be like those of their size.
    std::uint64_t timed = 0;
    /// Of all its launches. Nothing when none was timed.
    std::optional<double> seconds;
    Strings devices;

    bool operator==(const TracedKernel&) const = default;
};

enum class Activity : std::uint8_t { Kernel, Transfer, Build, Wait, Call };
constexpr auto namesOf(Activity /*tag*/) {
    return enumNames("kernel", "transfer", "build", "wait", "call");
}

/// A command on a queue, or a call in a thread.
struct Span {
    std::size_t lane = 0;
    Activity activity = Activity::Call;
    std::string name;
    /// From the program's start.
    double start = 0;
    double seconds = 0;
    /// Which of its kernel's launches it is, from 1.
    std::uint64_t launch = 0;

    bool operator==(const Span&) const = default;
};

/// They overlap: a thread waits while a kernel runs, and several threads or queues add up.
struct TimeSpent {
    /// By the devices' timers. Nothing when there was such work and none of it was timed.
    std::optional<double> kernels;
    std::optional<double> transfers;
    /// Inside the program's calls.
    double builds = 0;
    double waiting = 0;
    double otherCalls = 0;

    bool operator==(const TimeSpent&) const = default;
};

struct Trace {
    ProgramCommand command;
    /// After a signal, 128 and its number, as a shell has it.
    std::int64_t exitStatus = 0;
    std::string signal;
    /// Whether the user or a deadline ended it.
    bool stopped = false;
    double seconds = 0;
    std::uint64_t calls = 0;
    std::uint64_t processes = 0;
    /// The slowest first.
    std::vector<TracedKernel> kernels;
    TimeSpent time;
    Strings lanes;
    /// In the order of their starts. They are the longest of those that there were.
    std::vector<Span> spans;
    std::uint64_t spansLeftOut = 0;

    [[nodiscard]] bool failed() const { return exitStatus != 0 || stopped; }
    void keepLongestSpans(std::size_t most);

    bool operator==(const Trace&) const = default;
};

/// How many spans a report holds.
inline constexpr std::size_t mostSpansInReport = 2000;

}  // namespace clscope
