#pragma once

#include "core/model/report.h"

namespace clscope::analysis {

/// A listing does not say whose it is, but its prompts, addresses and paths do. This replaces each
/// "name@host" and each home folder in `text`, and returns who they were.
std::vector<Host> removeStrangers(std::string& text);

}  // namespace clscope::analysis
