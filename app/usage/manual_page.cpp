#include "app/usage/usage.h"
#include "core/model/report.h"

namespace clscope::usage {
namespace {

constexpr std::string_view commonSections = R"(.SH ENVIRONMENT
Drivers run in worker processes, so one that crashes or hangs costs only itself.
They get the environment that any other program would, and a report lists the variables that affect them.
.TP
.B OCL_ICD_VENDORS\fR, \fBOCL_ICD_FILENAMES
Change which drivers are registered.
.SH FILES
.TP
.I /etc/OpenCL/vendors/*.icd
The registered drivers.
)";

std::string roff(std::string_view text) {
    std::string escaped = replaced(replaced(text, "\\", "\\e"), "-", "\\-");
    return text.starts_with('.') || text.starts_with('\'') ? "\\&" + escaped : escaped;
}

std::string sentence(const std::string& text) {
    return roff(text.ends_with('.') ? text : text + ".") + "\n";
}

std::string spelling(const Argument& argument, const Strings& flags) {
    Strings words;
    if (!flags.empty()) words.push_back("\\fB" + roff(join(flags, ", ")) + "\\fR");
    if (!argument.choices.empty()) {
        words.push_back(roff(join(argument.choices, "|")));
    } else if (!argument.value.empty()) {
        words.push_back("\\fI" + roff(argument.value) + "\\fR");
    }
    return join(words, " ") + (argument.repeats && flags.empty() ? "..." : "");
}

/// What must or may follow a command's name, beside its optional flags.
std::string operands(const Usage& usage) {
    std::string text;
    for (const Argument& argument : usage.arguments) {
        if (argument.required) {
            text += " " +
                    spelling(argument, argument.flags.empty() ? Strings{} : Strings{argument.flags.front()});
        } else if (argument.flags.empty()) {
            text += " [" + spelling(argument, {}) + "]";
        }
    }
    return text;
}

std::string entry(const Argument& argument) {
    return ".TP\n" + spelling(argument, argument.flags) + "\n" + sentence(argument.description);
}

Strings commandsTaking(const Usage& program, const Argument& argument) {
    Strings names;
    for (const Usage& command : program.commands) {
        if (includes(command.arguments, argument)) names.push_back(command.name);
    }
    return names;
}

/// A flag that several commands share is described once, under OPTIONS.
bool isShared(const Usage& program, const Argument& argument) {
    return !argument.flags.empty() && commandsTaking(program, argument).size() > 1;
}

std::string commandsSection(const Usage& program) {
    std::string text = program.commands.empty() ? "" : ".SH COMMANDS\n";
    for (const Usage& command : program.commands) {
        text += formatText(".TP\n\\fB{}\\fR{}\n{}.RS\n", roff(command.name), operands(command),
                           sentence(command.description));
        for (const Argument& argument : command.arguments) {
            if (!isShared(program, argument)) text += entry(argument);
        }
        text += ".RE\n";
    }
    return text;
}

std::string optionsSection(const Usage& program) {
    std::vector<Argument> arguments = program.arguments;
    for (const Usage& command : program.commands) {
        for (const Argument& argument : command.arguments) {
            if (isShared(program, argument)) appendOnce(arguments, argument);
        }
    }
    std::string text = ".SH OPTIONS\n";
    for (const Argument& argument : arguments) {
        text += entry(argument);
        const Strings commands = commandsTaking(program, argument);
        if (!commands.empty() && commands.size() < program.commands.size())
            text += ".br\n" + sentence("For " + listed(commands, commands.size()));
    }
    return text;
}

}  // namespace

std::string manualPage(const Usage& program) {
    std::string summary = program.description.substr(0, program.description.find('.'));
    summary.replace(0, 1, lowerCase(summary.substr(0, 1)));
    return formatText(
        ".TH {} 1 \"\" \"clscope {}\" \"User Commands\"\n.ad l\n.nh\n"
        ".SH NAME\n{} \\- {}\n"
        ".SH SYNOPSIS\n\\fB{}\\fR{} [\\fIOPTION\\fR...]{}\n"
        ".SH DESCRIPTION\n{}{}{}{}{}"
        ".SH SEE ALSO\n.BR {} (1),\n.BR clinfo (1)\n",
        roff(program.name), toolVersion(), roff(program.name), roff(summary), roff(program.name),
        program.commands.empty() ? "" : " [\\fICOMMAND\\fR]", operands(program),
        sentence(program.description), program.footer.empty() ? "" : sentence(program.footer),
        commandsSection(program), optionsSection(program), commonSections,
        program.name == "clscope" ? "clscope\\-cli" : "clscope");
}

}  // namespace clscope::usage
