#include "core/device/checks/probe.h"

#include "core/device/opencl/session.h"

namespace clscope::checks {
namespace {

/// Where groups of 1 are all that a device takes, it is not left to choose: PoCL 3.1 aborts on choosing.
Experiment fittedTo(const Device& device, Experiment experiment) {
    if (device.number("CL_DEVICE_MAX_WORK_GROUP_SIZE") != 1U) return experiment;
    for (Launch& launch : experiment.launches) {
        if (launch.local.empty()) launch.local.assign(launch.global.size(), 1);
    }
    return experiment;
}

}  // namespace

Probe::Probe(opencl::Session& session, std::string id, std::string extraOptions,
             std::function<void(const Event&)> send)
    : session_(session),
      extraOptions_(std::move(extraOptions)),
      send_(std::move(send)),
      result_{.id = std::move(id)} {}

const Device& Probe::device() const {
    return session_.device();
}

Version Probe::version() const {
    return session_.version();
}

std::string Probe::modernLanguage() const {
    return claims::language(device(), {3, 0}) ? "-cl-std=CL3.0" : "-cl-std=CL2.0";
}

void Probe::claim(std::optional<bool> claimed, std::string_view evidence) {
    claimed_ = claimed;
    if (!claimed) {
        result_.claim = formatText("Unknown: the device did not answer about {}.", evidence);
    } else {
        result_.claim = formatText("{}: {}.", *claimed ? "Claimed" : "Not claimed", evidence);
    }
}

void Probe::required() {
    claimed_ = true;
    result_.claim = "Required of every OpenCL device.";
}

Outcome Probe::attempt(const Experiment& experiment, const std::string& name, bool owed) {
    const bool shown = owed && result_.failures.empty();
    if (shown) {
        result_.source = experiment.source;
        result_.options = experiment.options;
    }
    CheckResult ifItDies = conclude();
    if (owed && claimed()) {
        ifItDies.verdict = Verdict::Crashed;
        ifItDies.failures.push_back({.name = name, .experiment = fittedTo(device(), experiment)});
    } else if (owed) {
        ifItDies.verdict = claimed_ ? Verdict::Unsupported : Verdict::Skipped;
        ifItDies.detail = "Not claimed.";
    }
    send_(CheckUnderway{std::move(ifItDies)});
    Outcome outcome = attemptLarger(experiment);
    if (shown) result_.buildLog = outcome.buildLog;
    // Running what is not claimed may corrupt the driver without any sign.
    tainted_ = tainted_ || (!claimed() && outcome.kind == Outcome::Kind::Wrong);
    return outcome;
}

Outcome Probe::attemptLarger(const Experiment& experiment) {
    Outcome outcome = runExperiment(session_, fittedTo(device(), experiment), extraOptions_);
    tainted_ =
        tainted_ || outcome.kind == Outcome::Kind::CallFailed || outcome.kind == Outcome::Kind::Shortage;
    return outcome;
}

std::uint64_t Probe::groupLimit(const Experiment& experiment) {
    const std::string options(trimmed(experiment.options + " " + extraOptions_));
    return session_.groupLimit(cl::Kernel(session_.build(experiment.source, options).require(),
                                          experiment.launches.at(0).kernel.c_str()));
}

void Probe::fail(const Experiment& experiment, const Outcome& outcome, const std::string& name) {
    if (outcome.kind == Outcome::Kind::Shortage) {
        shortage_ = outcome.what;
        return;
    }
    if (result_.failures.empty()) {
        result_.source = experiment.source;
        result_.options = experiment.options;
        result_.buildLog = outcome.buildLog;
    }
    result_.failures.push_back({.name = name,
                                .what = outcome.what,
                                .mismatches = outcome.mismatches,
                                .experiment = fittedTo(device(), experiment)});
}

Outcome Probe::expect(const Experiment& experiment, const std::string& name) {
    Outcome outcome = attempt(experiment, name);
    if (!outcome) fail(experiment, outcome, name);
    return outcome;
}

void Probe::addCase(const std::string& name, const Outcome& outcome, const std::string& detailIfRight,
                    bool owed) {
    owed = owed && claimed();
    Verdict verdict = owed ? Verdict::Broken : Verdict::Unsupported;
    if (outcome) verdict = owed ? Verdict::Works : Verdict::Unadvertised;
    if (outcome.kind == Outcome::Kind::Shortage) verdict = Verdict::Skipped;
    result_.cases.push_back(
        {.name = name, .verdict = verdict, .detail = outcome ? detailIfRight : outcome.what});
}

void Probe::succeed(std::string detail) {
    result_.detail = std::move(detail);
}

void Probe::decide(Verdict verdict, std::string detail) {
    decided_ = verdict;
    result_.detail = std::move(detail);
}

CheckResult Probe::conclude() const {
    CheckResult result = result_;
    if (decided_) {
        result.verdict = *decided_;
    } else if (!result.failures.empty()) {
        const Failure& first = result.failures.front();
        const std::string what = (first.name.empty() ? "" : first.name + ": ") + first.what + ".";
        const Verdict unclaimed = claimed_ ? Verdict::Unsupported : Verdict::Skipped;
        result.verdict = claimed() ? Verdict::Broken : unclaimed;
        result.detail = claimed() ? what : "Not claimed, and it does not work: " + what;
        if (!result.detail.starts_with("cl") && first.name.empty())
            result.detail = capitalised(result.detail);
    } else if (!shortage_.empty()) {
        result.verdict = Verdict::Skipped;
        result.detail = "The device's memory seems busy: " + shortage_ + ".";
    } else {
        result.verdict = claimed_ == false ? Verdict::Unadvertised : Verdict::Works;
        if (claimed_ == false) result.detail = "Not claimed, yet it works. " + result.detail;
    }
    if (!isFault(result.verdict)) result.failures.clear();
    return result;
}

}  // namespace clscope::checks
