#pragma once

#include "core/base/result.h"
#include "core/model/protocol.h"

namespace clscope::files {

/// A folder of the user's own checks.
struct Suite {
    std::vector<SuiteCheck> checks;
    /// What each says of itself, by its id.
    Dictionary<CheckAbout> abouts;
    /// Every file that was read.
    Strings paths;
};

/// Reads FOLDER/GROUP/NAME.toml as GROUP.NAME, and FOLDER/NAME.toml as suite.NAME. It runs nothing.
/// The error names each bad file, with its line and the cause.
Result<Suite> openSuite(const std::string& folder);

/// The path of a file that a scenario names. The error is a clause.
Result<std::string> pathBeside(const std::string& scenarioPath, const std::string& name);

}  // namespace clscope::files
