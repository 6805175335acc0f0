#include "app/usage/usage.h"

namespace clscope::usage {
namespace {

/// One word to all three shells, if `text` holds no backslash; to bash and zsh, always.
std::string shellWord(std::string_view text) {
    return "'" + replaced(text, "'", "'\\''") + "'";
}

Strings commandNames(const Usage& program) {
    Strings names;
    for (const Usage& command : program.commands) names.push_back(command.name);
    return names;
}

/// The branches of a `case` on "COMMAND PREVIOUS_WORD".
std::string bashBranches(const Usage& usage, const std::string& command) {
    std::string text;
    Strings flags;
    bool paths = false;
    for (const Argument& argument : usage.arguments) {
        appendAll(flags, argument.flags);
        if (argument.flags.empty()) paths = paths || argument.takesPath();
        if (argument.value.empty()) continue;
        for (const std::string& flag : argument.flags) {
            text += formatText(
                "    '{} {}') {} ;;\n", command, flag,
                argument.takesPath() ? "paths=1" : "words=" + shellWord(join(argument.choices, " ")));
        }
    }
    return text + formatText("    '{} '*) flags={} {} ;;\n", command, shellWord(join(flags, " ")),
                             paths ? "paths=1" : "words=" + shellWord(join(commandNames(usage), " ")));
}

std::string zshAction(const Argument& argument) {
    if (argument.value.empty()) return "";
    if (argument.takesPath()) return ":" + argument.value + ":_files";
    return ":" + argument.value + ":" +
           (argument.choices.empty() ? " " : "(" + join(argument.choices, " ") + ")");
}

std::string zshArguments(const Usage& usage) {
    std::string text = "_arguments";
    for (const Argument& argument : usage.arguments) {
        const std::string times = argument.repeats ? "*" : "";
        const std::string help = replaced(replaced(argument.description, "[", "\\["), "]", "\\]");
        if (argument.flags.empty()) text += " \\\n        " + shellWord(times + zshAction(argument));
        for (const std::string& flag : argument.flags)
            text +=
                " \\\n        " + shellWord(formatText("{}{}[{}]{}", times, flag, help, zshAction(argument)));
    }
    return text;
}

std::string fishLines(const Usage& usage, const std::string& start) {
    std::string text;
    for (const Argument& argument : usage.arguments) {
        if (argument.flags.empty()) {
            if (argument.takesPath()) text += start + " -F\n";
            continue;
        }
        text += start;
        for (const std::string& flag : argument.flags)
            text += flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1);
        if (!argument.value.empty()) text += argument.takesPath() ? " -r -F" : " -x";
        if (!argument.choices.empty()) text += " -a " + shellWord(join(argument.choices, " "));
        text += " -d " + shellWord(argument.description) + "\n";
    }
    return text;
}

}  // namespace

std::string bashCompletion(const Usage& program) {
    std::string branches = bashBranches(program, "");
    for (const Usage& command : program.commands) branches += bashBranches(command, command.name);
    return formatText(R"sh(_{0}() {{
    local word command= flags= words= paths= commands=' {1} '
    for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
        [[ -z $command && $commands == *" $word "* ]] && command=$word
    done
    case "$command $3" in
{2}    esac
    if [[ $2 == -* ]]; then words=$flags paths=; fi
    COMPREPLY=($(compgen -W "$words" -- "$2"))
    if [[ -n $paths ]]; then compopt -o default; fi
}}
complete -F _{0} {3}
)sh",
                      replaced(program.name, "-", "_"), join(commandNames(program), " "), branches,
                      program.name);
}

std::string zshCompletion(const Usage& program) {
    std::string text = "#compdef " + program.name + "\n";
    if (program.commands.empty()) return text + zshArguments(program) + "\n";
    text += "local -a choices=(\n";
    for (const Usage& command : program.commands)
        text += "    " + shellWord(command.name + ":" + command.description) + "\n";
    text +=
        ")\nif ((CURRENT == 2)) && [[ $PREFIX != -* ]]; then\n    _describe command choices\n    "
        "return\nfi\n";
    text += "case $words[2] in\n";
    for (const Usage& command : program.commands)
        text += formatText("{})\n    shift words\n    ((CURRENT--))\n    {} ;;\n", command.name,
                           zshArguments(command));
    return text + "*)\n    " + zshArguments(program) + " ;;\nesac\n";
}

std::string fishCompletion(const Usage& program) {
    const std::string start = "complete -c " + program.name;
    if (program.commands.empty()) return fishLines(program, start);
    const std::string first =
        formatText("{} -n 'not __fish_seen_subcommand_from {}'", start, join(commandNames(program), " "));
    std::string text = start + " -f\n" + fishLines(program, first);
    for (const Usage& command : program.commands) {
        text += formatText("{} -a {} -d {}\n", first, command.name, shellWord(command.description));
        text += fishLines(command, formatText("{} -n '__fish_seen_subcommand_from {}'", start, command.name));
    }
    return text;
}

}  // namespace clscope::usage
