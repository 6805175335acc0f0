#pragma once

#include "core/present/document.h"

namespace clscope::present {

/// Headers, loader, drivers, platforms and devices, with the broken links marked.
Tree chain(const Report& report);

/// The chain, the version table, and the machine's GPUs and variables.
Document installation(const Report& report);

/// Whether a finding is about the installation rather than about what a device does.
bool concernsInstallation(const Finding& finding);

}  // namespace clscope::present
