#include "tests/support/kernel_run.h"

namespace clscope::test {

KernelRun::KernelRun(const Machine& machine, const QString& file, const QString& words)
    : Run(machine.run(QStringList{"run", file.contains('{') ? machine.write("k.cl", file.toUtf8()) : file,
                                  "--json", "-"} +
                      QProcess::splitCommand(words))),
      json_(parseJson(out)) {}

QJsonValue KernelRun::row(const QString& part) const {
    for (const QJsonValue each : json_["runs"].toArray()) {
        if (each["label"].toString().contains(part)) return each;
    }
    return QJsonValue::Undefined;
}

QList<int> KernelRun::lines(const QString& id) const {
    QList<int> found;
    for (const QJsonValue each : json_["diagnoses"].toArray()) {
        if (each["id"] == id) found << each["line"].toInt();
    }
    return found;
}

QString KernelRun::gist() const {
    if (status != 0 && status != 1) return err;
    QStringList words = texts(json_["diagnoses"], "id");
    words.removeDuplicates();
    words.prepend(json_["verdict"].toString());
    return words.join(' ') +
           ((status == 0) == (json_["verdict"] == "agree") ? "" : ", with the wrong status");
}

QByteArray npyFile(const QByteArray& type, const QByteArray& shape, const QByteArray& values) {
    const QByteArray header = "{'descr': '" + type + "', 'fortran_order': False, 'shape': " + shape + ", }";
    return QByteArray("\x93NUMPY\x01\0\x76\0", 10) + header.leftJustified(117) + "\n" + values;
}

}  // namespace clscope::test
