#pragma once

#include <vector>

#include "tests/support/machine.h"

namespace clscope::test {

/// What `clscope-cli run` answered, as a script sees it.
class KernelRun : public Run {
public:
    /// `file` is a path, or a kernel's source. `words` are split as a shell would.
    KernelRun(const Machine& machine, const QString& file, const QString& words);

    [[nodiscard]] QJsonValue operator[](const QString& key) const { return json_[key]; }
    /// The row of the first device whose label contains `part`.
    [[nodiscard]] QJsonValue row(const QString& part) const;
    /// The lines of the diagnoses with this id.
    [[nodiscard]] QList<int> lines(const QString& id) const;
    /// The verdict and the distinct ids of the diagnoses, with blanks between; or else the error.
    [[nodiscard]] QString gist() const;

private:
    QJsonValue json_;
};

/// A file of NumPy's, with `type` and `shape` as Python writes them.
QByteArray npyFile(const QByteArray& type, const QByteArray& shape, const QByteArray& values);

template <class Value>
QByteArray bytesOf(const std::vector<Value>& values) {
    return {reinterpret_cast<const char*>(values.data()),
            static_cast<qsizetype>(values.size() * sizeof(Value))};
}

}  // namespace clscope::test

/// Compares a run's gist, and shows all of it when that differs.
#define VERIFY_GIST(run, expected)                                                                       \
    do {                                                                                                 \
        const clscope::test::KernelRun& judged = (run);                                                  \
        QVERIFY2(judged.gist() == (expected), qPrintable(judged.gist() + ": " + judged.out.left(3000))); \
    } while (false)
