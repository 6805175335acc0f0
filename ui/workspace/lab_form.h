#pragma once

#include "core/base/result.h"
#include "core/model/run_spec.h"

namespace clscope::ui {

/// All that the user has typed into the lab, sound or not.
struct LabForm {
    /// Its source has no headers in it, and it keeps the arguments of kernels that are not chosen now.
    /// Its tolerance and its macros are not used: the two below stand for them.
    RunSpec spec;
    std::string tolerance;
    /// "TS=8,16 UNROLL=1,2".
    std::string macros;

    /// Whether it is a scenario that no form describes, and that runs as it is.
    [[nodiscard]] bool isFixed() const { return !spec.scenario.empty(); }
    bool operator==(const LabForm&) const = default;
};

/// What the lab starts with.
LabForm exampleForm();
LabForm formOf(RunSpec spec);

/// The form as it bears on one kernel. The error is a sentence.
Result<RunSpec> specOf(const LabForm& form, const Signature& signature);

/// What a parameter gets while its field is empty. Nothing where it is never guessed.
std::string defaultIn(const LabForm& form, const Parameter& parameter);

}  // namespace clscope::ui
