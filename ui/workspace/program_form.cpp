#include "ui/workspace/program_form.h"

#include <QRegularExpression>

namespace clscope::ui {
namespace {

std::string fromHome(std::string_view path, const std::string& home) {
    return path == "~" || path.starts_with("~/") ? home + std::string(path.substr(1)) : std::string(path);
}

Result<Strings> wordsIn(std::string_view line, const std::string& home) {
    static const QRegularExpression piece(
        R"re((\s+)|'([^']*)'|"((?:[^"\\$`]|\\.)*)"|\\(.)|([^\s'"\\|&;<>$`*]+)|(.))re",
        QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression escaped(R"re(\\(["\\$`]))re");
    Strings words;
    bool open = false;
    for (const auto& match : piece.globalMatch(QString::fromUtf8(line))) {
        const int kind = match.lastCapturedIndex();
        QString text = match.captured(kind);
        if (kind == 6)
            return failure(formatText(
                "The {} is not closed, or needs a shell. For pipes, patterns and $, type sh -c '…'.",
                text.toStdString()));
        const bool starts = !std::exchange(open, kind != 1);
        if (kind == 1) continue;
        if (starts) words.emplace_back();
        if (kind == 3) text.replace(escaped, "\\1");
        words.back() += starts && kind == 5 ? fromHome(text.toStdString(), home) : text.toStdString();
    }
    return words;
}

}  // namespace

Result<ProgramCommand> commandFrom(std::string_view line, std::string_view folder, std::string_view variables,
                                   const std::string& home) {
    const auto given = wordsIn(variables, home);
    const auto words = wordsIn(line, home);
    if (!given || !words) return failure(given ? words.error() : given.error());
    ProgramCommand command{.folder = fromHome(trimmed(folder), home)};
    const auto assign = [&](const std::string& word) {
        static const QRegularExpression assignment("^[A-Za-z_][A-Za-z0-9_]*=");
        if (!assignment.match(QString::fromStdString(word)).hasMatch()) return false;
        command.variables[word.substr(0, word.find('='))] = fromHome(word.substr(word.find('=') + 1), home);
        return true;
    };
    for (const std::string& word : *given) {
        if (!assign(word))
            return failure(formatText("A variable is NAME=value, and \"{}\" is not that.", word));
    }
    for (const std::string& word : *words) {
        if (!command.words.empty() || !assign(word)) command.words.push_back(word);
    }
    if (command.words.empty()) return failure("Type the program to run, with its arguments.");
    return command;
}

}  // namespace clscope::ui
