#pragma once

#include <functional>

#include "core/catalog/claims.h"
#include "core/device/checks/describe.h"
#include "core/device/checks/outcome.h"
#include "core/model/protocol.h"

namespace clscope::checks {

/// What a check works with. The check states the device's claim and runs experiments; the verdict
/// follows from those two here, by the same rules for all.
class Probe {
public:
    Probe(opencl::Session& session, std::string id, std::string extraOptions,
          std::function<void(const Event&)> send);

    [[nodiscard]] const Device& device() const;
    /// The newest version whose functions may be called.
    [[nodiscard]] Version version() const;
    /// The -cl-std option for features that OpenCL C 1.2 lacks.
    [[nodiscard]] std::string modernLanguage() const;

    /// `evidence` names what says so, such as "cl_khr_fp64".
    void claim(std::optional<bool> claimed, std::string_view evidence);
    /// For what the specification requires of every device.
    void required();
    [[nodiscard]] bool claimed() const { return claimed_ == true; }

    /// Runs an experiment, having told the supervisor of it in case the driver dies.
    /// A death in one that is not `owed` is recorded, not judged.
    Outcome attempt(const Experiment& experiment, const std::string& name = "", bool owed = true);
    /// Runs a larger form of the last attempt, which stands for it if the driver dies.
    Outcome attemptLarger(const Experiment& experiment);
    /// The largest work-group that the driver owes the first kernel of an experiment that has run.
    std::uint64_t groupLimit(const Experiment& experiment);

    /// Counts a failed outcome against the check.
    void fail(const Experiment& experiment, const Outcome& outcome, const std::string& name = "");
    /// attempt(), then fail() if it failed.
    Outcome expect(const Experiment& experiment, const std::string& name = "");
    /// Lists one part of the check with how it went.
    void addCase(const std::string& name, const Outcome& outcome, const std::string& detailIfRight = "",
                 bool owed = true);

    /// What to say if nothing failed.
    void succeed(std::string detail);
    /// Ends the check with a verdict that no experiment gives.
    void decide(Verdict verdict, std::string detail);

    CheckResult& result() { return result_; }
    [[nodiscard]] CheckResult conclude() const;
    /// Whether something happened that may have left the driver in a state that would fail other checks.
    [[nodiscard]] bool tainted() const { return tainted_; }

private:
    opencl::Session& session_;
    std::string extraOptions_;
    std::function<void(const Event&)> send_;
    CheckResult result_;
    std::optional<bool> claimed_;
    std::optional<Verdict> decided_;
    std::string shortage_;
    bool tainted_ = false;
};

}  // namespace clscope::checks
