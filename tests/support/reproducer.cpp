#include "tests/support/reproducer.h"

#include <QDir>

namespace clscope::test {

QStringList reproducersIn(const QString& bundle, const QString& check) {
    QStringList paths;
    for (const QFileInfo& file : QDir(bundle + "/reproducers").entryInfoList({"*" + check + "*.c"}))
        paths.append(file.filePath());
    return paths;
}

Run compileReproducer(const QString& source) {
    return runProgram("cc",
                      {"-std=c99", "-Wall", "-Wextra", "-Werror", source, "-o", source + ".out", "-lOpenCL"});
}

Run runReproducer(const Machine& machine, const QString& source, const QString& device) {
    return runProgram(source + ".out", device.isEmpty() ? QStringList() : QStringList{device},
                      machine.environment());
}

}  // namespace clscope::test
