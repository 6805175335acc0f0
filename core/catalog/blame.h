#pragma once

#include "core/model/check_result.h"

namespace clscope::catalog {

/// All that is known about one failure.
struct Evidence {
    Cause cause;
    /// What the driver printed, and its build log.
    std::string words;
    /// The limits in force. With none, only what would excuse a driver anywhere counts.
    std::vector<Allowance> allowances;
    std::optional<Repeats> repeats;
    /// Whether the same work succeeded with another kernel cache.
    bool cured = false;
    /// Whether the work is the user's own scenario.
    bool usersWork = false;
    /// The size of the work's buffers and images, which a limit on memory must leave room for.
    std::uint64_t workBytes = 0;
};

/// The one place that decides blame: a failure is the driver's when this finds no excuse for it.
/// docs/checks.md gives the rules.
std::optional<Excuse> excuseFor(const Evidence& evidence);

/// Whether a sound driver may give this when its device is busy.
bool isLegalRefusal(const Cause& cause);

/// Whether it is so little that sound drivers fail under it.
bool isTight(const Allowance& allowance);

}  // namespace clscope::catalog
