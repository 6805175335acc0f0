#pragma once

#include <QProcess>

// Running other programs, and the files that they read and write.

namespace clscope::test {

/// A program that has ended.
struct Run {
    /// The exit status; `killed` after a signal, and `unfinished` if it did not start or did not end.
    int status = unfinished;
    QByteArray out;
    QByteArray err;

    static constexpr int killed = -1;
    static constexpr int unfinished = -2;

    /// The status and the end of both outputs, for a failed test's message.
    [[nodiscard]] QByteArray account() const;
};

/// Waits for a process that has been started.
Run finish(QProcess& process);
Run runProgram(const QString& program, const QStringList& arguments,
               const QProcessEnvironment& environment = QProcessEnvironment::systemEnvironment(),
               const QByteArray& input = {});

/// Empty if it cannot be read.
QByteArray readFile(const QString& path);
/// Makes the folders above it too.
void writeFile(const QString& path, const QByteArray& contents);

}  // namespace clscope::test

/// Compares a Run's status, and shows its output when that is wrong.
#define VERIFY_STATUS(run, expected)                                       \
    do {                                                                   \
        const clscope::test::Run& ended = (run);                           \
        QVERIFY2(ended.status == (expected), ended.account().constData()); \
    } while (false)
/// Looks for a part in a QString or a QByteArray, and shows the whole when it is absent.
#define VERIFY_CONTAINS(whole, part) \
    QVERIFY2(QString(whole).contains(part), qPrintable(QString(part) + " is not in: " + QString(whole)))
#define VERIFY_LACKS(whole, part) \
    QVERIFY2(!QString(whole).contains(part), qPrintable(QString(part) + " is in: " + QString(whole)))
