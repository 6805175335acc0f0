#pragma once

#include "core/os/posix/descriptor.h"
#include "core/os/process.h"

// What starting a worker and starting a guest have in common.

namespace clscope::os {

/// A command as exec takes it. Its pointers lead into itself.
struct CommandText {
    explicit CommandText(const Command& command);
    CommandText(const CommandText&) = delete;
    CommandText& operator=(const CommandText&) = delete;
    ~CommandText() = default;

    Strings strings;
    std::vector<char*> arguments;
    std::vector<char*> variables;
};

std::string signalName(int number);
/// Reads what is there, but not for ever: a flood must not starve the caller's deadline.
void drain(Descriptor& pipe, std::string& into);

}  // namespace clscope::os
