#pragma once

#include <QJsonArray>
#include <QJsonObject>
#include <QJsonValue>

#include "tests/support/program.h"

// A report as a script sees it: plain JSON, read without the product's own code.

namespace clscope::test {

/// Whatever is looked for and absent comes back undefined, so that comparing it fails the test.
class JsonReport : public Run {
public:
    /// Reads the run's standard output, and keeps it for schemaViolations().
    explicit JsonReport(Run run);
    static JsonReport fromFile(const QString& path);

    [[nodiscard]] const QJsonValue& json() const { return document_; }
    [[nodiscard]] QJsonValue operator[](const QString& key) const { return document_[key]; }

    /// The index of the first driver whose library or registration contains `part`, or -1.
    [[nodiscard]] int driverIndex(const QString& part) const;
    [[nodiscard]] QJsonValue driver(const QString& part) const;
    /// The index of that driver's first device, or -1.
    [[nodiscard]] int deviceIndex(const QString& driverPart) const;
    [[nodiscard]] QJsonValue device(const QString& driverPart) const;
    [[nodiscard]] QJsonValue platform(const QString& driverPart) const;

    /// The first finding with this id; with `driverPart`, the first about that driver or one of its devices.
    [[nodiscard]] QJsonValue finding(const QString& id, const QString& driverPart = {}) const;
    /// The first finding with this id about that driver's first device.
    [[nodiscard]] QJsonValue deviceFinding(const QString& id, const QString& driverPart) const;
    /// "id: summary" for each error, a line each; with `driverPart`, only for that driver and its devices.
    [[nodiscard]] QString errors(const QString& driverPart = {}) const;

private:
    [[nodiscard]] int driverOfDevice(int device) const;
    [[nodiscard]] bool concerns(const QJsonValue& finding, const QString& driverPart) const;

    QJsonValue document_;
};

QJsonValue parseJson(const QByteArray& text);
QString toText(const QJsonValue& value);
/// The elements of an array, or the member `key` of each, as text.
QStringList texts(const QJsonValue& array, const QString& key = {});
/// The element of an array that has this "id".
QJsonValue withId(const QJsonValue& array, const QString& id);

/// "id: verdict: detail" for each of the device's checks and benchmarks that went wrong, a line each.
QString accusations(const QJsonValue& device);

/// What is wrong, by the shipped schema, with the reports read since the last call. Python takes long to
/// start, so call it once, from cleanupTestCase().
QString schemaViolations();

}  // namespace clscope::test

/// Compares a member of a JSON object as text, and shows the whole object when it differs.
#define VERIFY_MEMBER(object, key, expected)                                     \
    QVERIFY2(clscope::test::toText((object)[key]) == QString(expected),          \
             qPrintable(QString(key) + " is not " + QString(expected) + " in " + \
                        clscope::test::toText(object).left(1500)))
