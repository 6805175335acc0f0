#pragma once

#include "core/base/version.h"
#include "core/model/answers.h"

namespace clscope::checks {

/// The kernel in resources/checks/kernel/run.toml as a SPIR-V module. It is assembled here so that it
/// can carry any version and either pointer width, and so that no compiler is needed to build clscope.
Numbers firstRunModule(Version version, unsigned addressBits);

}  // namespace clscope::checks
