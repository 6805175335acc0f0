#include <QTest>

#include "core/device/bench/bench.h"

using namespace clscope;
using namespace clscope::bench;

namespace {

Measurement steady(double hostSeconds, double eventSeconds) {
    return summarise(std::vector(9, hostSeconds), std::vector(9, eventSeconds));
}

class HarnessTest : public QObject {
    Q_OBJECT

private slots:
    void everyDescribedBenchmarkHasItsCodeLinkedIn() {
        for (const catalog::BenchmarkInfo& row : catalog::benchmarks())
            QVERIFY_THROWS_NO_EXCEPTION(Benchmark::named(row.id));
        QVERIFY_THROWS_EXCEPTION(std::out_of_range, Benchmark::named("future.benchmark"));
    }

    void anEventTimerThatTheHostBearsOutIsUsed() {
        const Measurement result = steady(0.0201, 0.02);
        QCOMPARE(result.timer, Timer::Device);
        QCOMPARE(result.seconds, 0.02);
        QCOMPARE(result.samples, 9U);
        QVERIFY(!result.timerDistrusted);
    }

    void aWrongEventTimerFallsBackToTheHost_data() {
        QTest::addColumn<double>("eventSeconds");
        QTest::newRow("stuck") << 0.0;
        QTest::newRow("one tick for everything") << 1e-9;
        QTest::newRow("counts at the wrong rate") << 0.02 / 41.7;
        QTest::newRow("longer than the wait") << 0.021;
        QTest::newRow("ends before it starts") << 1.8e10;
    }

    void aWrongEventTimerFallsBackToTheHost() {
        QFETCH(double, eventSeconds);
        const Measurement result = steady(0.02, eventSeconds);
        QCOMPARE(result.timer, Timer::Host);
        QCOMPARE(result.seconds, 0.02);
        QVERIFY(result.timerDistrusted);
    }

    void aMissingOrMerelyDoubtfulTimerIsNotAccused() {
        for (const Measurement& result : {steady(0.02, -1), steady(0.02, 0.015), steady(50e-6, 2e-6)}) {
            QCOMPARE(result.timer, Timer::Host);
            QVERIFY(!result.timerDistrusted);
        }
    }

    void theFigureIsTheMedianAndTheSpreadTheInterquartileRange() {
        const std::vector<double> seconds{5, 900, 3, 0.001, 4};
        const Measurement result = summarise(seconds, seconds);
        QCOMPARE(result.seconds, 4.0);
        QCOMPARE(result.spread, 0.5);
    }

    void throttlingIsToldFromOneSlowLaunch() {
        const std::vector<double> throttled{1, 1, 1, 1, 1.1, 1.2, 1.2, 1.2, 1.2};
        const std::vector<double> disturbed{1, 1, 1, 1, 1, 1, 1, 1, 9};
        QVERIFY(summarise(throttled, throttled).slowedDown);
        QVERIFY(!summarise(disturbed, disturbed).slowedDown);
    }

    void aWindowMovesOnAndWrapsBeforeItWouldOverrun() {
        Window window(10);
        for (const std::uint64_t start : {0U, 4U, 0U}) QCOMPARE(window.advance(4), start);
        QCOMPARE(window.advance(6), 4U);
    }
};

}  // namespace

QTEST_GUILESS_MAIN(HarnessTest)
#include "harness_test.moc"
