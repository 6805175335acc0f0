// clinfo's listings of the installed drivers, against exploring them.

#include <QStandardPaths>
#include <QTest>

#include "tests/support/machine.h"

using namespace clscope::test;

namespace {

/// Each property that the listing has and that exploring gives otherwise, a line each.
QString differences(const QJsonValue& listed, const QJsonValue& live) {
    QString found;
    const QJsonObject properties = listed["properties"].toObject();
    for (const QString& name : properties.keys()) {
        QString read = toText(properties[name]).trimmed();
        QString asked = toText(live["properties"][name]).trimmed();
        // In text, clinfo shows this bit only for single precision.
        if (name.endsWith("_FP_CONFIG") && !name.contains("SINGLE")) {
            read = texts(properties[name]).join(' ').remove(" CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT");
            asked = texts(live["properties"][name]).join(' ').remove(" CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT");
        }
        if (read != asked) found += name + ": listed as " + read + ", explored as " + asked + "\n";
    }
    return found;
}

class LiveListingsTest : public QObject {
    Q_OBJECT

private slots:
    void aListingHasTheValuesThatExploringGives_data() {
        QTest::addColumn<int>("driver");
        QTest::newRow("PoCL") << static_cast<int>(RealDriver::Pocl);
        QTest::newRow("Rusticl") << static_cast<int>(RealDriver::Rusticl);
        QTest::newRow("Clover") << static_cast<int>(RealDriver::Clover);
        QTest::newRow("Oclgrind") << static_cast<int>(RealDriver::Oclgrind);
    }
    void aListingHasTheValuesThatExploringGives() {
        QFETCH(int, driver);
        Machine machine;
        if (machine.add(static_cast<RealDriver>(driver)).isEmpty()) QSKIP("The driver is not installed.");
        if (QStandardPaths::findExecutable("clinfo").isEmpty()) QSKIP("clinfo is not installed.");
        // PoCL otherwise derives its sizes from the memory that is free at the moment.
        machine.set("POCL_MEMORY_LIMIT", "1");
        const JsonReport live = machine.report({"info", "--identify"});
        for (const char* form : {"--human", "--raw", "--json"}) {
            const Run printed = runProgram("clinfo", {form}, machine.environment());
            VERIFY_STATUS(printed, 0);
            const JsonReport listed(machine.run({"show", "-", "--identify", "--json", "-"}, printed.out));
            VERIFY_STATUS(listed, 0);
            QVERIFY2(listed["listing"]["unread_count"] == 0, qPrintable(toText(listed["listing"])));
            QVERIFY(listed["complete"].toBool());
            QCOMPARE(listed["devices"].toArray().size(), live["devices"].toArray().size());
            QVERIFY(listed["devices"][0]["properties"].toObject().size() > 50);
            const QString found = differences(listed["platforms"][0], live["platforms"][0]) +
                                  differences(listed["devices"][0], live["devices"][0]);
            QVERIFY2(found.isEmpty(), qPrintable(form + ("\n" + found)));
        }
    }

    void cleanupTestCase() { QCOMPARE(schemaViolations(), QString()); }
};

}  // namespace

QTEST_GUILESS_MAIN(LiveListingsTest)
#include "live_listings_test.moc"
