// A driver whose launches are slow gets longer launches or no figure. harness_test.cpp has the arithmetic.

#include <QTest>

#include "tests/faults/known_answers.h"
#include "tests/support/machine.h"

using namespace clscope;
using namespace clscope::test;

namespace {

/// How long the timed launch took, from a text such as "83.1 ms".
double launchSeconds(const QJsonValue& result) {
    const QStringList parts = result["parameters"]["launch"].toString().split(' ');
    const QMap<QString, double> units{{"s", 1}, {"ms", 1e-3}};
    return parts.front().toDouble() * units.value(parts.back());
}

class SlowLaunchesTest : public QObject {
    Q_OBJECT

private slots:
    void cleanupTestCase() { QCOMPARE(schemaViolations(), ""); }

    void theDelayIsASmallShareOfAFigure_data() {
        QTest::addColumn<QString>("fault");
        for (const char* fault : {"slow_enqueue timer_slow", "slow_finish", "slow_event"})
            QTest::newRow(fault) << fault;
    }
    void theDelayIsASmallShareOfAFigure() {
        QFETCH(QString, fault);
        Machine machine;
        machine.addFaulty(fault);
        const JsonReport report = machine.report({"bench", "--only", "compute.fp32,launch.round_trip"});
        const QJsonValue results = report.device("Faulty")["benchmarks"];
        const QJsonValue figure = withId(results, "compute.fp32");
        VERIFY_MEMBER(figure, "state", "measured");
        QVERIFY2(launchSeconds(figure) >= 9 * faults::delaySeconds, qPrintable(toText(figure)));
        QVERIFY(withId(results, "launch.round_trip")["value"].toDouble() >= faults::delaySeconds);
    }

    void workThatCannotOutlastTheDelayGivesNoFigure() {
        const QStringList benchmarks{"compute.fp32", "transfer.to_device"};
        Machine machine;
        machine.addFaulty("slow_event long_delay small_allocation");
        const JsonReport report = machine.report({"bench", "--only", benchmarks.join(',')});
        VERIFY_STATUS(report, 0);
        QCOMPARE(accusations(report.device("Faulty")), "");
        for (const QString& id : benchmarks) {
            const QJsonValue result = withId(report.device("Faulty")["benchmarks"], id);
            VERIFY_MEMBER(result, "state", "skipped");
            VERIFY_MEMBER(result, "series", "(absent)");
            VERIFY_MEMBER(result["obstacle"], "kind", "slow_launch");
            QVERIFY(result["obstacle"]["overhead_seconds"].toDouble() >= faults::longDelaySeconds);
        }
    }
};

}  // namespace

QTEST_GUILESS_MAIN(SlowLaunchesTest)
#include "slow_launches_test.moc"
