// The manual page and the completion scripts, held against what --help says.

#include <QRegularExpression>
#include <QTest>

#include "tests/support/program.h"

using namespace clscope::test;

namespace {

QString printed(const QStringList& arguments) {
    return runProgram(CLSCOPE_CLI, arguments).out;
}

/// The first group of each match, sorted.
QStringList captures(const QString& text, const char* pattern) {
    QStringList found;
    auto matches = QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text);
    while (matches.hasNext()) found << matches.next().captured(1);
    found.sort();
    return found;
}

QStringList commandsInHelp() {
    return captures(printed({"--help"}), "^  ([a-z]+)  ");
}

QStringList flagsInHelp(const QString& command) {
    return captures(printed({command, "--help"}), "^ +(?:-[a-z], *)?(--[a-z-]+)");
}

/// What bash offers for the last word of `line`. "PATHS" stands for its own completion of file names.
QStringList offeredByBash(const QString& line) {
    const QString script = printed({"--generate", "bash"}) + R"(
        compopt() { echo PATHS; }
        COMP_WORDS=(clscope-cli "$@") COMP_CWORD=$#
        _clscope_cli clscope-cli "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        printf '%s\n' "${COMPREPLY[@]}")";
    return captures(runProgram("bash", QStringList{"-c", script, "bash"} + line.split(' ')).out, "^(.+)$");
}

class UsageTest : public QObject {
    Q_OBJECT

private slots:
    void bashOffersWhatHelpLists() {
        QVERIFY(commandsInHelp().contains("doctor"));
        QVERIFY(flagsInHelp("bundle").contains("--output"));
        QCOMPARE(offeredByBash(""), commandsInHelp());
        for (const QString& command : commandsInHelp())
            QCOMPARE(offeredByBash(command + " --"), flagsInHelp(command));
    }

    void bashOffersValuesByKind() {
        QCOMPARE(offeredByBash("--generate "), QStringList({"bash", "fish", "man", "zsh"}));
        QCOMPARE(offeredByBash("show "), QStringList{"PATHS"});
        QCOMPARE(offeredByBash("bundle -o "), QStringList{"PATHS"});
        QCOMPARE(offeredByBash("list --timeout "), QStringList());
    }

    void everyFormNamesEveryCommandAndFlag() {
        const QString manual = printed({"--generate", "man"}).replace("\\-", "-");
        const QString zsh = printed({"--generate", "zsh"});
        const QString fish = printed({"--generate", "fish"});
        for (const QString& command : commandsInHelp()) {
            VERIFY_CONTAINS(manual, "\\fB" + command + "\\fR");
            const QString branch = zsh.section("\n" + command + ")\n", 1).section(";;", 0, 0);
            for (const QString& flag : flagsInHelp(command)) {
                VERIFY_CONTAINS(manual, flag + "\\fR");
                VERIFY_CONTAINS(branch, flag + "[");
                VERIFY_CONTAINS(fish.split('\n').filter("from " + command + "' -").join(' '),
                                " -l " + flag.mid(2) + " ");
            }
        }
    }

    void unknownFormIsRefused() {
        const Run run = runProgram(CLSCOPE_CLI, {"--generate", "csh"});
        VERIFY_STATUS(run, 2);
        VERIFY_CONTAINS(run.err, "csh");
    }
};

}  // namespace

QTEST_GUILESS_MAIN(UsageTest)
#include "usage_test.moc"
