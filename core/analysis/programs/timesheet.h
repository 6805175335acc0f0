#pragma once

#include <set>

#include "core/analysis/programs/objects.h"
#include "core/model/trace.h"

// Where the time of all of a program's processes went.

namespace clscope::programs {

inline double secondsOf(Word nanoseconds) {
    return static_cast<double>(nanoseconds) * 1e-9;
}

/// Commands, of which only some may have been timed.
class Tally {
public:
    /// Those of about one size, on one device.
    struct Stratum {
        ObjectRef device;
        std::uint64_t count = 0;
        std::uint64_t timed = 0;
        double seconds = 0;
    };

    /// Counts one. The stratum stays where it is.
    Stratum& add(const ObjectRef& device, std::uint64_t size);

    [[nodiscard]] std::uint64_t count() const;
    [[nodiscard]] std::uint64_t timed() const;
    /// Nothing when there were some and none was timed.
    [[nodiscard]] std::optional<double> seconds() const;
    [[nodiscard]] std::vector<ObjectRef> devices() const;

private:
    std::map<std::pair<const Object*, int>, Stratum> strata_;
};

struct KernelTally {
    std::string name;
    Tally launches;
    /// The local sizes with which it has been launched, up to a few.
    std::set<Numbers> groups;
    /// The launches that were waited for alone, and the host's time from each to the end of its wait.
    std::uint64_t lone = 0;
    double loneSeconds = 0;
};

struct BuildTally {
    std::uint64_t count = 0;
    /// Of all but the first.
    double repeatSeconds = 0;
    /// The kernels that were made of it, up to a few.
    Strings kernels;
};

struct Timesheet {
    /// The steady clock when the program was started.
    Word origin = 0;
    std::size_t mostSpans = mostSpansInReport;

    Dictionary<KernelTally> kernels;
    /// Reads and writes, maps, and what stays on the device.
    Tally copies;
    Tally maps;
    Tally moves;
    std::uint64_t copiedBytes = 0;
    /// By a hash of the source, the options and the device.
    std::map<std::size_t, BuildTally> builds;
    /// The host's time in calls, by Activity, and in those that make objects, by Handle.
    std::array<double, 5> inCalls{};
    std::array<double, record::handleKinds> inMaking{};

    /// Past a few dozen, there is none.
    std::optional<std::size_t> newLane(std::string label, ObjectRef timedBy = nullptr);
    void addSpan(std::optional<std::size_t> lane, Activity activity, std::string_view name, Word start,
                 Word nanoseconds, std::uint64_t launch = 0);
    void fill(Trace& trace) const;

    std::size_t queues = 0;
    struct Lane {
        std::string label;
        /// Null where the times are the host's.
        ObjectRef timedBy;
    };
    std::vector<Lane> lanes;
    /// A heap, with the shortest on top.
    std::vector<Span> spans;
    std::uint64_t spansSeen = 0;
};

}  // namespace clscope::programs
