#pragma once

#include "core/analysis/runs/referee_log.h"
#include "core/analysis/runs/traits.h"
#include "core/jobs/lab/rig.h"

namespace clscope::lab {

bool isOclgrind(const Platform& platform);

struct Ruling {
    Coverage coverage = Coverage::None;
    /// That in a sentence.
    std::string covered;
    std::vector<RunDiagnosis> faults;
    /// Its outputs count only when it covered the whole.
    Performance performance;
};

/// Oclgrind, which simulates a kernel and sees each access that it makes.
class Referee {
public:
    /// Among the machine's devices, or else beside the oclgrind on the PATH.
    static std::optional<Referee> find(Rig& rig, const Report& machine);

    /// As much of the work as it can simulate in a few seconds.
    [[nodiscard]] Ruling watch(const scenario::Scenario& work) const;
    /// All of it, or nothing.
    [[nodiscard]] Ruling watchWhole(const scenario::Scenario& work) const;
    /// Only for its result.
    [[nodiscard]] Performance run(const scenario::Scenario& work, bool optimised = false) const;

private:
    struct Checks {
        bool races = true;
        bool unsetValues = true;
        bool firstAndLast = false;
    };

    struct Sight {
        Performance performance;
        analysis::RefereeLog log;

        [[nodiscard]] bool finished() const { return performance.ran() && log.obstacle.empty(); }
    };

    Referee(Rig& rig, Target target);

    [[nodiscard]] Rig::Manner manner() const;
    [[nodiscard]] Sight look(const scenario::Scenario& work, Checks checks) const;
    [[nodiscard]] Sight lookForAll(const scenario::Scenario& work, Checks& checks) const;
    [[nodiscard]] std::optional<Sight> lookPastIdleComponents(const scenario::Scenario& work,
                                                              Checks checks) const;
    [[nodiscard]] Ruling simulate(const scenario::Scenario& work, Checks checks) const;
    void traceUnset(const scenario::Scenario& work, Checks checks, std::vector<RunDiagnosis>& faults) const;
    [[nodiscard]] Ruling watchLarge(const scenario::Scenario& work) const;

    Rig* rig_;
    Target target_;
};

}  // namespace clscope::lab
