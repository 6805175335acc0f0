// A driver's lies are caught and can be shown without clscope, and an honest limit is not called one.

#include <QTest>

#include "tests/faults/known_answers.h"
#include "tests/support/reproducer.h"

using namespace clscope;
using namespace clscope::test;

namespace {

class LyingDriversTest : public QObject {
    Q_OBJECT

private slots:
    void cleanupTestCase() { QCOMPARE(schemaViolations(), ""); }

    void aLieIsCaughtAndReproduced_data() {
        QTest::addColumn<QString>("check");
        QTest::addColumn<QString>("verdict");
        QTest::addColumn<std::size_t>("largestWorking");
        const auto row = [](const char* fault, const char* check, const char* verdict,
                            std::size_t largest = 0) { QTest::newRow(fault) << check << verdict << largest; };
        row("fp64_refused", "fp64.arithmetic", "broken");
        row("fp64_in_float", "fp64.arithmetic", "broken");
        row("swapped_channels", "image.write_2d", "broken");
        row("groups_refused", "workgroup.sweep", "broken", faults::largestRealGroup);
        row("groups_skipped", "workgroup.sweep", "broken", faults::largestRealGroup);
        row("small_allocation", "memory.max_alloc", "broken", faults::largestRealBuffer);
        row("timer_fast", "timer.profiling", "broken");
        row("timer_slow", "timer.profiling", "broken");
        row("never_runs", "kernel.run", "broken");
        row("crash:build", "kernel.run", "crashed");
        row("abort:run", "kernel.run", "crashed");
        row("exit:run", "kernel.run", "crashed");
    }
    void aLieIsCaughtAndReproduced() {
        QFETCH(QString, check);
        QFETCH(QString, verdict);
        QFETCH(std::size_t, largestWorking);
        Machine machine;
        machine.addFaulty("", "Healthy");
        machine.addFaulty(QTest::currentDataTag());
        const QString bundle = machine.path("bundle");
        const JsonReport report =
            machine.report({"bundle", "-o", bundle, "--only", check, "--device", "Faulty"});
        VERIFY_STATUS(report, 0);
        const QJsonValue result = withId(report.device("Faulty")["checks"], check);
        VERIFY_MEMBER(result, "verdict", verdict);
        VERIFY_MEMBER(report.finding("check.failed", "Faulty"), "check", check);
        QVERIFY(result["repeats"]["runs"].toInt() >= 3);
        QCOMPARE(result["repeats"]["failures"], result["repeats"]["runs"]);
        // Sizes are tried by halves, from one that depends on the machine.
        const auto reached = static_cast<std::size_t>(result["measured"]["largest_working"].toInteger());
        QVERIFY2(reached <= largestWorking && reached >= largestWorking / 2,
                 qPrintable(toText(result["measured"])));

        const QStringList sources = reproducersIn(bundle, check);
        QVERIFY(!sources.isEmpty());
        for (const QString& source : sources) {
            VERIFY_STATUS(compileReproducer(source), 0);
            VERIFY_STATUS(runReproducer(machine, source), 1);
            VERIFY_STATUS(runReproducer(machine, source, "Healthy"), 0);
            VERIFY_STATUS(runReproducer(machine, source, "no such device"), 2);
        }
    }

    void doublesInFloatFailTheMathCheck() {
        Machine machine;
        machine.addFaulty("fp64_in_float");
        const JsonReport report = machine.report({"check", "--only", "fp64.math"});
        VERIFY_STATUS(report, 1);
        VERIFY_MEMBER(withId(report.device("Faulty")["checks"], "fp64.math"), "verdict", "broken");
    }

    void workNotDoneGivesNoFigure_data() {
        QTest::addColumn<QStringList>("benchmarks");
        QTest::newRow("never_runs") << QStringList{
            "compute.fp32", "compute.fp64", "compute.int32",     "compute.int64",       "memory.read",
            "memory.write", "memory.copy",  "memory.local",      "memory.latency",      "memory.working_set",
            "image.read",   "image.write",  "launch.round_trip", "workgroup.throughput"};
        QTest::newRow("fp64_in_float") << QStringList{"compute.fp64"};
        QTest::newRow("fp64_refused") << QStringList{"compute.fp64"};
        QTest::newRow("swapped_channels") << QStringList{"image.write"};
    }
    void workNotDoneGivesNoFigure() {
        QFETCH(QStringList, benchmarks);
        Machine machine;
        machine.addFaulty(QTest::currentDataTag());
        const JsonReport report = machine.report({"bench", "--only", benchmarks.join(',')});
        VERIFY_STATUS(report, 0);
        for (const QString& id : benchmarks) {
            const QJsonValue result = withId(report.device("Faulty")["benchmarks"], id);
            VERIFY_MEMBER(result, "state", "invalid");
            VERIFY_MEMBER(result, "value", "(absent)");
        }
    }

    void skippedGroupsGiveNoFigure() {
        Machine machine;
        machine.addFaulty("groups_skipped");
        const JsonReport report = machine.report({"bench", "--only", "workgroup.throughput"});
        const QJsonValue result = withId(report.device("Faulty")["benchmarks"], "workgroup.throughput");
        QVERIFY2(result["state"] == "invalid" || result["state"] == "measured", qPrintable(toText(result)));
        for (const QString& size : texts(result["series"], "x"))
            QVERIFY2(size.toDouble() <= faults::largestRealGroup, qPrintable(toText(result)));
    }

    void aFigureUnderALieIsStillRight_data() {
        QTest::addColumn<QString>("timer");
        QTest::newRow("timer_fast") << "host";
        QTest::newRow("timer_slow") << "host";
        QTest::newRow("groups_skipped") << "";
    }
    void aFigureUnderALieIsStillRight() {
        QFETCH(QString, timer);
        Machine machine;
        machine.addFaulty(QTest::currentDataTag());
        const JsonReport report = machine.report({"bench", "--only", "compute.fp32"});
        const QJsonValue result = withId(report.device("Faulty")["benchmarks"], "compute.fp32");
        if (timer.isEmpty() && result["state"] == "invalid") return;
        VERIFY_MEMBER(result, "state", "measured");
        if (!timer.isEmpty()) VERIFY_MEMBER(result, "timer", timer);
        // Far wider than any load on the machine explains, and far narrower than the lie.
        constexpr double leeway = 30;
        const double ratio = result["value"].toDouble() / honestFigure();
        QVERIFY2(ratio > 1 / leeway && ratio < leeway, qPrintable(QString::number(ratio)));
    }

    void anHonestLimitIsNotAccused_data() {
        QTest::addColumn<QString>("tasks");
        QTest::addColumn<QString>("outcome");
        QTest::newRow("no_fp64") << "fp64,compute.fp64" << "unsupported";
        QTest::newRow("no_images") << "image" << "unsupported";
        QTest::newRow("groups_of_1") << "kernel,workgroup.sweep,atomics,compute.int32" << "works";
    }
    void anHonestLimitIsNotAccused() {
        QFETCH(QString, tasks);
        QFETCH(QString, outcome);
        Machine machine;
        machine.addFaulty(QTest::currentDataTag());
        const JsonReport report = machine.report({"report", "--only", tasks});
        const QJsonValue device = report.device("Faulty");
        QCOMPARE(accusations(device), "");
        QCOMPARE(report.errors("Faulty"), "");
        QVERIFY(!device["checks"].toArray().isEmpty() && !device["benchmarks"].toArray().isEmpty());
        for (const QJsonValue check : device["checks"].toArray()) VERIFY_MEMBER(check, "verdict", outcome);
        for (const QJsonValue figure : device["benchmarks"].toArray())
            VERIFY_MEMBER(figure, "state", outcome == "works" ? "measured" : outcome);
        QCOMPARE(report.finding("device.no_fp64").isObject(), QString(QTest::currentDataTag()) == "no_fp64");
    }

private:
    static double honestFigure() {
        static const double figure = [] {
            Machine machine;
            machine.addFaulty("");
            return machine.report({"bench", "--only", "compute.fp32"})
                .device("Faulty")["benchmarks"][0]["value"]
                .toDouble();
        }();
        return figure;
    }
};

}  // namespace

QTEST_GUILESS_MAIN(LyingDriversTest)
#include "lying_drivers_test.moc"
