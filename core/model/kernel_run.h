#pragma once

#include "core/model/check_result.h"
#include "core/model/run_spec.h"

// What came of running a user's kernel on every device.

namespace clscope {

/// In the order in which they give way: the last that applies is the verdict.
enum class RunVerdict : std::uint8_t { Agree, Undecided, DeviceLimit, DriverFault, KernelFault };
constexpr auto namesOf(RunVerdict /*tag*/) {
    return enumNames("agree", "undecided", "device_limit", "driver_fault", "kernel_fault");
}

enum class RunState : std::uint8_t { Skipped, Ran, NotBuilt, CannotLaunch, Failed, Crashed, TimedOut };
constexpr auto namesOf(RunState /*tag*/) {
    return enumNames("skipped", "ran", "not_built", "cannot_launch", "failed", "crashed", "timed_out");
}

struct RunDiagnosis {
    std::string id;
    RunVerdict verdict = RunVerdict::Undecided;
    std::optional<std::uint64_t> line;
    /// Empty for the main file.
    std::string file;
    /// Where it was seen. Two devices may share a name, so the place in the report tells which.
    std::string device;
    std::optional<std::size_t> index;
    std::string summary;
    std::string fix;
};

/// How one buffer or image differs from what others gave.
struct Disagreement {
    std::string argument;
    /// The label of the device that it is held against.
    std::string against;
    /// How many values differ by more than rounding, of how many.
    std::uint64_t count = 0;
    std::uint64_t total = 0;
    std::vector<Mismatch> first;
    /// For reals, the greatest finite error.
    std::optional<double> ulps;
    /// For data in two dimensions, with the values that differ in red.
    std::optional<Pictures> pictures;
    /// The index of the first, and whether an infinity or a NaN is among them.
    std::uint64_t start = 0;
    bool nonFinite = false;
};

/// One way to launch the kernel.
struct Variant {
    /// Empty for the driver's own choice.
    Numbers local;
    Dictionary<std::string> macros;

    bool operator==(const Variant&) const = default;
};

struct VariantRun {
    Variant variant;
    RunState state = RunState::Skipped;
    /// Whether its output was verified. Only then has it a time.
    bool agrees = false;
    std::optional<double> seconds;
    std::string detail;
};

struct DeviceRun {
    /// An index into Report::devices.
    std::size_t device = 0;
    std::string deviceName;
    /// Tells it from another of the same name.
    std::string label;
    RunState state = RunState::Skipped;
    /// Nothing where it gave no result, and was not at fault for that.
    std::optional<bool> agrees;
    std::optional<double> seconds;
    std::string detail;
    /// Of a build that failed.
    std::string log;
    /// The start of what the kernel printed.
    std::string printed;
    std::vector<Disagreement> differences;
    /// For a driver's fault: the smallest launch that shows it, as a failed check.
    std::optional<CheckResult> proof;

    std::vector<VariantRun> variants;
    /// The driver's own choice, or else the first variant. It is the best too, unless there is a gain.
    std::optional<VariantRun> baseline;
    std::optional<VariantRun> best;
    /// How many times quicker the best is. Nothing where that could be noise.
    std::optional<double> gain;
};

enum class Coverage : std::uint8_t { LeftOut, Absent, None, Part, Whole };
constexpr auto namesOf(Coverage /*tag*/) {
    return enumNames("left_out", "absent", "none", "part", "whole");
}

struct KernelRun {
    RunVerdict verdict = RunVerdict::Undecided;
    /// The verdict in a sentence.
    std::string summary;
    std::optional<Signature> signature;
    /// The parameters that need a value. When there are any, nothing has run.
    Strings missing;
    /// What was chosen for the user.
    Strings notes;
    /// How much of the launch the referee saw, and that in a sentence.
    Coverage coverage = Coverage::None;
    std::string covered;
    std::vector<DeviceRun> runs;
    std::vector<RunDiagnosis> diagnoses;
    /// False while the job runs, and after a cancel.
    bool complete = false;
};

}  // namespace clscope
