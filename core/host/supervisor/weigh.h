#pragma once

#include "core/catalog/blame.h"
#include "core/host/supervisor/worker_run.h"

// Puts a failure before catalog::excuseFor(), with what only this side knows: the limits in force now.

namespace clscope::supervisor {

/// `what` happened, in a sentence.
std::optional<Excuse> weigh(const Settings& settings, catalog::Evidence evidence, const std::string& what);
std::optional<Excuse> weigh(const Settings& settings, const Incident& death, std::uint64_t workBytes = 0);

/// Whether the folder where PoCL keeps its kernels is full or on a noexec mount.
bool cacheLooksUnfit(const Settings& settings);

/// Whether work that has failed `succeeds` once PoCL is given another folder for its kernels.
bool anotherCacheCures(const Settings& settings, const std::function<bool(const Changes&)>& succeeds);

}  // namespace clscope::supervisor
