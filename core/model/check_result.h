#pragma once

#include "core/model/experiment.h"

namespace clscope {

enum class Verdict : std::uint8_t { Works, Unsupported, Unadvertised, Broken, Crashed, TimedOut, Skipped };
constexpr auto namesOf(Verdict /*tag*/) {
    return enumNames("works", "unsupported", "unadvertised", "broken", "crashed", "timed_out", "skipped");
}

/// Whether the verdict accuses the driver.
constexpr bool isFault(Verdict verdict) {
    return verdict == Verdict::Broken || verdict == Verdict::Crashed || verdict == Verdict::TimedOut;
}

/// One part of a check: a format, a function, a work-group shape.
struct CheckCase {
    std::string name;
    Verdict verdict = Verdict::Skipped;
    std::string detail;

    bool operator==(const CheckCase&) const = default;
};

struct Mismatch {
    std::string where;
    std::string expected;
    std::string actual;

    bool operator==(const Mismatch&) const = default;
};

/// One distinct way in which a check failed, with all that is needed to make it happen again.
struct Failure {
    /// The case that failed; empty in a check with only one.
    std::string name;
    std::string what;
    std::vector<Mismatch> mismatches;
    Experiment experiment;

    bool operator==(const Failure&) const = default;
};

/// The pixels that an image should hold and those that it does, as RGBA bytes, row by row.
struct Pictures {
    std::uint64_t width = 0;
    Numbers expected;
    Numbers actual;

    bool operator==(const Pictures&) const = default;
};

/// How a failure behaved when it was tried again, each time in a new process.
struct Repeats {
    std::uint64_t runs = 0;
    std::uint64_t failures = 0;
    bool failsUnoptimised = false;

    bool operator==(const Repeats&) const = default;
};

/// "It failed in 3 of 3 runs, also with -cl-opt-disable."
std::string describe(const Repeats& repeats);

struct CheckResult {
    std::string id;
    Verdict verdict = Verdict::Skipped;
    std::string detail;
    /// What the device says about the feature, in a sentence.
    std::string claim;
    Dictionary<double> measured;
    std::vector<CheckCase> cases;
    std::vector<Failure> failures;
    std::optional<Repeats> repeats;
    std::optional<Pictures> pictures;
    /// Commands that put the result to use.
    Strings commands;
    std::string source;
    std::string options;
    std::string buildLog;
    /// What the driver printed before it died.
    std::string driverOutput;

    bool operator==(const CheckResult&) const = default;
};

}  // namespace clscope
