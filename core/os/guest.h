#pragma once

#include "core/os/process.h"

// The user's own program, as opposed to a worker: it shares our terminal, and may outlive us. Only on Linux.

namespace clscope::os {

enum class Streams : std::uint8_t {
    Kept,
    OutputToError,
    Collected,  ///< It reads nothing, and wait() gives what it prints.
};

class Guest {
public:
    /// The command's input is not used. An empty `folder` is the working folder.
    static Result<std::unique_ptr<Guest>> start(const Command& command, const std::string& folder,
                                                Streams streams);

    [[nodiscard]] virtual std::uint64_t id() const = 0;
    /// Waits up to `most` for its end. After a signal, the status's code is 128 and the signal's number.
    virtual Process::Output wait(std::chrono::milliseconds most) = 0;
    /// Asks it and all that it has started to end or, with `force`, kills them.
    virtual void end(bool force) = 0;

    Guest() = default;
    Guest(const Guest&) = delete;
    Guest& operator=(const Guest&) = delete;
    virtual ~Guest() = default;
};

bool isRunning(std::uint64_t process);
void lowerThreadsPriority();

/// Makes `path` lead to a file that is held in memory until the result is dropped. A library can be loaded
/// from it even where the folder is mounted noexec.
Result<std::shared_ptr<void>> linkToBytes(const std::string& path, std::string_view bytes);
Result<> makeLink(const std::string& path, const std::string& target);

}  // namespace clscope::os
