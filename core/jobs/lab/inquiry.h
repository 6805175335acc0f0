#pragma once

#include "core/analysis/runs/plan.h"
#include "core/jobs/job.h"
#include "core/jobs/lab/referee.h"

// Finding out whose fault it is. docs/kernel-run.md gives the rules.

namespace clscope::lab {

/// One device, and what it did.
struct Witness {
    Target target;
    /// Drivers that share a back end have the same.
    std::string family;
    DeviceRun run;
    Performance result;
    /// Whether its result changes from one run to the next.
    bool varies = false;
    /// The buffers whose guard zones sway its result. One without a name stands for some or other.
    Strings strayReads;
    /// Whether it ran between guard zones.
    bool guarded = false;

    [[nodiscard]] bool isReferee() const { return isOclgrind(target.platform); }
    [[nodiscard]] bool ran() const { return run.state == RunState::Ran; }
    /// Whether it failed in a way that nothing has explained.
    [[nodiscard]] bool broke() const { return run.state >= RunState::Failed; }
};

/// What every stage of an inquiry works with.
struct Inquiry {
    const Report& machine;
    const analysis::Plan& plan;
    Rig& rig;
    std::function<void(const jobs::Progress&)> step;
    Variant variant;
    scenario::Case base;
    analysis::Traits traits;
    std::optional<Referee> referee;
    Ruling ruling;
    std::vector<Witness> witnesses;
    std::vector<RunDiagnosis> diagnoses;

    [[nodiscard]] const scenario::Scenario& work() const { return base.scenario; }
    [[nodiscard]] bool cancelled() const { return rig.settings().cancelled(); }
    [[nodiscard]] bool kernelIsFaulty() const {
        return std::ranges::count(diagnoses, RunVerdict::KernelFault, &RunDiagnosis::verdict) > 0;
    }
    /// Adds it, unless the same has been said.
    void add(RunDiagnosis diagnosis);
};

/// A case as a worker runs it on that device. Memory that would start undefined holds zeros.
scenario::Scenario workOn(const Device& device, const scenario::Case& each);

/// Runs the work on one device several times, with and without guard zones.
void observe(Inquiry& inquiry, Witness& witness);
/// Sets the state and the detail by how a performance ended. It returns the diagnosis where that is known.
std::optional<RunDiagnosis> settle(const Host& host, const Performance& performance, RunState& state,
                                   std::string& detail);
RunDiagnosis diagnosisOf(const Excess& excess);

/// Turns what the guard zones saw into diagnoses.
void judgeStrays(Inquiry& inquiry);
/// Sets who agrees, and looks into each device that does not.
void holdBallot(Inquiry& inquiry);
/// Gives the suspect its proof, or returns why there is none. `trusted` gave another result.
std::optional<RunDiagnosis> crossExamine(Inquiry& inquiry, Witness& suspect, const Witness& trusted);

/// Sweeps the variants on one device.
void tune(Inquiry& inquiry, Witness& witness);

}  // namespace clscope::lab
