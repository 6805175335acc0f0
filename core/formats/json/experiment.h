#pragma once

#include "core/model/json/mapping.h"

// A failure's "experiment": its scenario as plain JSON, for programs that read no TOML. The first reports
// have nothing else.

namespace clscope::json {

/// An empty object where the scenario does more than an experiment can say.
Output experimentFor(const std::string& scenario);

/// The scenario file that does the same. It throws WrongValue for a damaged experiment.
std::string scenarioFor(const Input& experiment);

}  // namespace clscope::json
