#pragma once

#include <map>

#include <CLI/CLI.hpp>

#include "app/usage/usage.h"

// Inline, so that CLI11 is compiled only in the files that define a command line.

namespace clscope::usage {

inline Argument argumentOf(const CLI::Option& option) {
    Argument argument{.description = option.get_description(),
                      .required = option.get_required(),
                      .repeats = option.get_expected_max() > 1};
    for (const std::string& name : option.get_snames()) argument.flags.push_back("-" + name);
    for (const std::string& name : option.get_lnames()) argument.flags.push_back("--" + name);
    if (option.get_items_expected_max() == 0) return argument;

    // CLI11 gives a value's choices only as the end of its type's name: "TEXT:{light,dark}".
    const std::string type = option.get_type_name();
    argument.value = argument.flags.empty() ? option.get_name() : type.substr(0, type.find(':'));
    if (const auto brace = type.find('{'); brace != std::string::npos)
        argument.choices = split(std::string_view(type).substr(brace), "{,}");
    return argument;
}

inline Usage usageOf(const CLI::App& parser) {
    Usage usage{
        .name = parser.get_name(), .description = parser.get_description(), .footer = parser.get_footer()};
    // An empty group is how CLI11 hides something.
    for (const CLI::Option* option : parser.get_options()) {
        if (!option->get_group().empty()) usage.arguments.push_back(argumentOf(*option));
    }
    for (const CLI::App* command : parser.get_subcommands({})) {
        if (!command->get_group().empty()) usage.commands.push_back(usageOf(*command));
    }
    return usage;
}

/// Adds --generate, which ends the parse as --version does. The packages' copies come from it too.
inline void addGenerateOption(CLI::App& parser) {
    static const std::map<std::string, std::string (*)(const Usage&)> writers{
        {"man", manualPage}, {"bash", bashCompletion}, {"zsh", zshCompletion}, {"fish", fishCompletion}};
    const auto print = [&parser](const std::string& form) {
        throw CLI::CallForVersion(std::string(trimmed(writers.at(form)(usageOf(parser)))), 0);
    };
    parser
        .add_option_function<std::string>("--generate", print, "Print the manual page or a completion script")
        ->check(CLI::IsMember(writers));
}

}  // namespace clscope::usage
