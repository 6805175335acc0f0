#pragma once

#include "core/base/blob.h"
#include "core/base/result.h"
#include "core/model/run_spec.h"

// From a scenario file back to the words that a user could have typed for it.

namespace clscope::analysis {

/// What a scenario file holds besides the work.
struct ScenarioOutline {
    /// Empty without axes.
    Strings cases;
    /// Of the chosen case, a line each.
    Strings steps;
    /// What saving that case would leave out, such as "its other cases".
    Strings extras;
    /// Whether saving gives this very text again, so that no comment or layout of anybody's is lost.
    bool rewritable = false;
};

struct Reopened {
    /// It keeps its `scenario` unless sizes and arguments describe exactly the same work. Either way,
    /// `source` is the program of the chosen case, which is the first unless the spec named one.
    RunSpec spec;
    ScenarioOutline outline;
};

/// `files` are those of the spec, opened. The error is a sentence.
Result<Reopened> reopen(RunSpec spec, const Dictionary<Blob>& files);

/// Where a line of the main file or of a header stands in a text that may have its headers in it.
std::optional<std::uint64_t> lineInText(std::string_view text, std::string_view file, std::uint64_t line);

}  // namespace clscope::analysis
