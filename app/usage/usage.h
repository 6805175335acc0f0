#pragma once

#include "core/base/text.h"

// A command line as plain values, and the manual page and completion scripts that follow from it.

namespace clscope::usage {

struct Argument {
    /// Such as "-o" and "--output"; none for a positional argument.
    Strings flags;
    /// Such as "FILE"; empty for a flag that takes no value.
    std::string value;
    Strings choices;
    std::string description;
    bool required = false;
    bool repeats = false;

    [[nodiscard]] bool takesPath() const {
        return value.starts_with("FILE") || value == "PATH" || value == "DIR";
    }
    bool operator==(const Argument&) const = default;
};

/// A program, or one of its commands.
struct Usage {
    std::string name;
    std::string description;
    std::string footer;
    std::vector<Argument> arguments;
    std::vector<Usage> commands;
};

std::string manualPage(const Usage& program);
std::string bashCompletion(const Usage& program);
std::string zshCompletion(const Usage& program);
std::string fishCompletion(const Usage& program);

}  // namespace clscope::usage
