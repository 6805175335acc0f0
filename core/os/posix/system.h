#pragma once

#include <array>

#include "core/base/allowance.h"
#include "core/os/host.h"

// Between the POSIX code and the folder of one system, linux or macos.

namespace clscope::os {

/// What POSIX can tell. The system's describeHost() adds the rest.
Host describePosixHost();

// Each system has its own way to do these.

char* const* environmentEntries();
/// A pipe that other programs do not inherit. False on failure, with errno set.
bool makePipe(std::array<int, 2>& ends);
/// The same for a pair of sockets.
bool makeSocketPair(std::array<int, 2>& ends);

/// What the limits of this process's control groups leave.
std::vector<Allowance> groupAllowances();

}  // namespace clscope::os
