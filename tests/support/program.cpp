#include "tests/support/program.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>

namespace clscope::test {

QByteArray Run::account() const {
    constexpr qsizetype shown = 1500;
    return "status " + QByteArray::number(status) + "\nstderr: " + err.right(shown) +
           "\nstdout: " + out.right(shown);
}

Run finish(QProcess& process) {
    // Only a guard against a hang, and below the five minutes that Qt Test allows a function.
    constexpr int patienceMs = 280'000;
    if (process.state() != QProcess::NotRunning) process.waitForFinished(patienceMs);
    Run run{.out = process.readAllStandardOutput(), .err = process.readAllStandardError()};
    if (process.state() != QProcess::NotRunning || process.error() == QProcess::FailedToStart) {
        run.err += process.errorString().toUtf8();
        process.kill();
        process.waitForFinished();
    } else {
        run.status = process.exitStatus() == QProcess::NormalExit ? process.exitCode() : Run::killed;
    }
    return run;
}

Run runProgram(const QString& program, const QStringList& arguments, const QProcessEnvironment& environment,
               const QByteArray& input) {
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(program, arguments);
    if (process.waitForStarted()) {
        process.write(input);
        process.closeWriteChannel();
    }
    return finish(process);
}

QByteArray readFile(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void writeFile(const QString& path, const QByteArray& contents) {
    QDir().mkpath(QFileInfo(path).path());
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(contents) != contents.size())
        qFatal("Cannot write %s", qPrintable(path));
}

}  // namespace clscope::test
