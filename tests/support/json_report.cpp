#include "tests/support/json_report.h"

#include <QJsonDocument>
#include <utility>

namespace clscope::test {
namespace {

QByteArrayList& reportsToValidate() {
    static QByteArrayList reports;
    return reports;
}

QJsonValue firstWhere(const QJsonValue& array, const auto& wanted) {
    for (const QJsonValue each : array.toArray()) {
        if (wanted(each)) return each;
    }
    return QJsonValue::Undefined;
}

}  // namespace

JsonReport::JsonReport(Run run) : Run(std::move(run)), document_(parseJson(out)) {
    if (!out.isEmpty()) reportsToValidate().append(out);
}

JsonReport JsonReport::fromFile(const QString& path) {
    return JsonReport({.status = 0, .out = readFile(path)});
}

int JsonReport::driverIndex(const QString& part) const {
    const QJsonValue drivers = document_["drivers"];
    for (int i = 0; i < drivers.toArray().size(); ++i) {
        if (drivers[i]["library"].toString().contains(part) ||
            drivers[i]["registered_by"].toString().contains(part))
            return i;
    }
    return -1;
}

QJsonValue JsonReport::driver(const QString& part) const {
    return document_["drivers"][driverIndex(part)];
}

int JsonReport::driverOfDevice(int device) const {
    return document_["platforms"][document_["devices"][device]["platform"].toInt(-1)]["driver"].toInt(-1);
}

int JsonReport::deviceIndex(const QString& driverPart) const {
    const int wanted = driverIndex(driverPart);
    for (int i = 0; wanted >= 0 && i < document_["devices"].toArray().size(); ++i) {
        if (driverOfDevice(i) == wanted) return i;
    }
    return -1;
}

QJsonValue JsonReport::device(const QString& driverPart) const {
    return document_["devices"][deviceIndex(driverPart)];
}

QJsonValue JsonReport::platform(const QString& driverPart) const {
    const int wanted = driverIndex(driverPart);
    return firstWhere(document_["platforms"],
                      [&](const QJsonValue& each) { return each["driver"] == wanted; });
}

bool JsonReport::concerns(const QJsonValue& finding, const QString& driverPart) const {
    if (driverPart.isEmpty()) return true;
    const int wanted = driverIndex(driverPart);
    return wanted >= 0 &&
           (finding["driver"] == wanted || driverOfDevice(finding["device"].toInt(-1)) == wanted);
}

QJsonValue JsonReport::finding(const QString& id, const QString& driverPart) const {
    return firstWhere(document_["findings"],
                      [&](const QJsonValue& each) { return each["id"] == id && concerns(each, driverPart); });
}

QJsonValue JsonReport::deviceFinding(const QString& id, const QString& driverPart) const {
    const int wanted = deviceIndex(driverPart);
    return firstWhere(document_["findings"],
                      [&](const QJsonValue& each) { return each["id"] == id && each["device"] == wanted; });
}

QString JsonReport::errors(const QString& driverPart) const {
    if (!document_["findings"].isArray()) return "There is no report: " + account();
    QStringList lines;
    for (const QJsonValue each : document_["findings"].toArray()) {
        if (each["severity"] == "error" && concerns(each, driverPart))
            lines.append(each["id"].toString() + ": " + each["summary"].toString());
    }
    return lines.join('\n');
}

QJsonValue parseJson(const QByteArray& text) {
    const QJsonDocument document = QJsonDocument::fromJson(text);
    return document.isObject() ? QJsonValue(document.object()) : QJsonValue::Undefined;
}

QString toText(const QJsonValue& value) {
    if (value.isUndefined()) return "(absent)";
    if (value.isString()) return value.toString();
    const QByteArray inArray = QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact);
    return QString::fromUtf8(inArray.sliced(1).chopped(1));
}

QStringList texts(const QJsonValue& array, const QString& key) {
    QStringList found;
    for (const QJsonValue each : array.toArray()) found.append(toText(key.isEmpty() ? each : each[key]));
    return found;
}

QJsonValue withId(const QJsonValue& array, const QString& id) {
    return firstWhere(array, [&](const QJsonValue& each) { return each["id"] == id; });
}

QString accusations(const QJsonValue& device) {
    if (!device.isObject()) return "There is no such device.";
    const QStringList faults{"broken", "invalid", "crashed", "timed_out"};
    QStringList lines;
    for (const auto& [list, key] : {std::pair("checks", "verdict"), std::pair("benchmarks", "state")}) {
        for (const QJsonValue each : device[list].toArray()) {
            if (faults.contains(each[key].toString()))
                lines.append(toText(each["id"]) + ": " + toText(each[key]) + ": " + toText(each["detail"]));
        }
    }
    return lines.join('\n');
}

QString schemaViolations() {
    const QByteArrayList reports = std::exchange(reportsToValidate(), {});
    if (reports.isEmpty()) return {};
    const Run run = runProgram("/usr/bin/python3",
                               {CLSCOPE_SOURCE_DIR "/tests/support/validate_reports.py",
                                CLSCOPE_SOURCE_DIR "/resources/schema/report.schema.json"},
                               QProcessEnvironment::systemEnvironment(), reports.join('\0'));
    return run.status == 0 ? QString() : QString::fromUtf8(run.account());
}

}  // namespace clscope::test
