#pragma once

#include "core/model/kernel_run.h"
#include "core/scenario/file.h"

namespace clscope::analysis {

/// What a RunSpec asks for, as scenarios. Errors are sentences.
class Plan {
public:
    /// A spec that holds a scenario needs no signature. `files` are those of the spec, opened.
    Plan(RunSpec spec, Signature signature, Dictionary<Blob> files);

    [[nodiscard]] const RunSpec& spec() const { return spec_; }
    /// The parameters that are never guessed, and have no value.
    [[nodiscard]] Strings missing() const;
    /// The buffers and images that were given no value.
    [[nodiscard]] Strings guessed() const;
    /// What was chosen for the user.
    [[nodiscard]] Strings notes(const Variant& variant) const;

    /// Every combination of the tuned macros; without any, one that is empty.
    [[nodiscard]] Result<std::vector<Variant>> combinations() const;
    /// The one that gets the verdict: of those that can be made, the first with the smallest work-group.
    [[nodiscard]] Result<Variant> first() const;
    /// With the variant's macros. Its local size is left to the caller.
    [[nodiscard]] Result<scenario::Case> caseFor(const Variant& variant) const;

private:
    [[nodiscard]] Result<scenario::Case> savedCase() const;
    [[nodiscard]] Result<scenario::Scenario> composed(const std::string& options) const;
    [[nodiscard]] Result<> checkNames() const;
    [[nodiscard]] std::string valueOf(const Parameter& parameter, const Numbers& global) const;
    [[nodiscard]] Result<scenario::Expect> expectation(const scenario::Create& object,
                                                       scenario::Data values) const;

    RunSpec spec_;
    Signature signature_;
    Dictionary<Blob> files_;
};

/// The files that a spec's arguments and expectations name, each with the parameter's name.
std::vector<std::pair<std::string, std::string>> filesNamedBy(const RunSpec& spec);

/// Reads "local" or "MACRO=A,B,C" into the spec.
Result<> addTuning(RunSpec& spec, std::string_view text);

}  // namespace clscope::analysis
