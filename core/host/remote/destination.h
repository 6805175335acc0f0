#pragma once

#include "core/os/process.h"

// Reaching clscope-cli on another machine, through the user's own ssh.

namespace clscope::remote {

/// The argument that makes clscope-cli answer one order from another clscope.
inline constexpr const char* serveArgument = "--serve";

struct Destination {
    /// As ssh takes it: a name from its configuration, user@host, or ssh://user@host:port.
    std::string host;
    /// The path of clscope-cli there. When empty, it is looked for on the PATH and in the home folder.
    std::string program;

    bool operator==(const Destination&) const = default;
};

/// Refuses a host name that ssh or a shell could take for anything else.
Result<> checkDestination(const Destination& destination);

/// Without its environment and input. Call checkDestination() first.
os::Command sshCommand(const Destination& destination);

/// Why ssh ended before the work did, and what to do about it.
std::string explainSshFailure(const Destination& destination, const os::ExitStatus& exit,
                              std::string_view printed, bool hadAnswered);

}  // namespace clscope::remote
