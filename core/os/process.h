#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "core/base/result.h"
#include "core/os/host.h"

namespace clscope::os {

struct Command {
    /// A path, or a name to look up on the PATH.
    std::string program;
    Strings arguments;
    Environment environment;
    /// Sent to standard input, which then stays open for as long as the parent lives.
    std::string input;
};

struct ExitStatus {
    int code = 0;
    /// The name of the signal or exception that ended the process, if one did.
    std::string signal;
};

/// A child process and all that it starts. Destroying it kills them.
class Process {
public:
    static Result<std::unique_ptr<Process>> start(const Command& command);

    struct Output {
        std::string out;
        std::string err;
        /// Set once the process has ended and all that it wrote has been delivered.
        std::optional<ExitStatus> exit;
        /// Whether a signal holds it still.
        bool stopped = false;
    };

    /// What arrives within `wait`. It never waits for end of file, which a grandchild could hold back.
    virtual Output read(std::chrono::milliseconds wait) = 0;

    Process() = default;
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    virtual ~Process() = default;
};

/// The standard output of a helper program; empty when it is absent or takes longer than `limit`.
std::string outputOf(const Command& command, std::chrono::milliseconds limit);

}  // namespace clscope::os
