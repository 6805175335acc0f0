#pragma once

#include <functional>

#include "core/analysis/programs/rules.h"
#include "core/analysis/programs/timesheet.h"

namespace clscope::programs {

/// The wrong calls of all of a program's processes, and whether it went on to put them right.
class Mistakes {
public:
    /// `unfinished` names the kernels whose trouble a later call may be reporting.
    void noteFailure(const CallMade& call, const Strings& unfinished);
    void noteSuccess(const CallMade& call);
    /// For a call that is wrong whatever the driver answers. `id` and `subject` tell one from another, and
    /// `describe` is called for the first. It becomes an error if that call fails, or the program crashes.
    std::optional<std::size_t> suspect(std::string_view id, const std::string& subject, Severity severity,
                                       const std::function<Finding()>& describe);

    [[nodiscard]] bool madeContext() const { return madeContext_; }
    [[nodiscard]] std::vector<Finding> findings(bool programFailed, bool crashed) const;

private:
    struct Mistake {
        Finding finding;
        /// Nothing for a suspicion. Calls that do the same thing are one.
        std::optional<Call> call;
        int status = 0;
        std::string subject;
        Handle makes = Handle::None;
        /// Of a launch.
        Numbers group;
        const KernelTally* kernel = nullptr;
        std::uint64_t count = 1;
        /// Later: the same thing was done rightly; the call succeeded for something else; its failure
        /// was overlooked, and made other calls fail.
        bool retried = false;
        bool movedOn = false;
        bool overlooked = false;
        bool logRead = false;
    };

    Mistake* causeOf(const CallMade& call);
    [[nodiscard]] Severity severityOf(const Mistake& mistake, bool programFailed) const;

    std::vector<Mistake> all_;
    std::uint64_t leftOut_ = 0;
    /// For each call, whether a failure of it is yet to be put right.
    std::array<bool, record::callNames.size()> open_{};
    /// How often each query has failed.
    Dictionary<std::uint64_t> queries_;
    bool madeContext_ = false;
};

}  // namespace clscope::programs
