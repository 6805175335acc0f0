#include <QTest>

#include "core/device/bench/bench.h"

using namespace clscope;
using namespace clscope::bench;

namespace {

Measurement steady(double hostSeconds, double eventSeconds) {
    return summarise(std::vector(9, hostSeconds), std::vector(9, eventSeconds));
}

/// A device on which each unit of an amount takes `unit` seconds, and each launch has a delay besides.
struct MadeUpDevice {
    double unit = 1e-6;
    double delay = 0;
    bool eventsSeeDelay = false;
    /// What the event timer makes of a second. Negative where there is none.
    double eventRate = 1;
    /// Every other launch is delayed by this much more.
    double jitter = 0;

    std::size_t launches = 0;
    std::size_t emptyLaunches = 0;
    double longestWork = 0;

    Sample launch(std::uint64_t amount) {
        const double work = unit * static_cast<double>(amount);
        const double late = delay + (++launches % 2 == 0 ? jitter : 0);
        emptyLaunches += amount == 0 ? 1 : 0;
        longestWork = std::max(longestWork, work);
        return {.host = work + late,
                .event = eventRate < 0 ? -1 : (work + (eventsSeeDelay ? late : 0)) * eventRate};
    }
    Measurement time(Effort effort, std::uint64_t most = gibi) {
        return timeLaunches({.of = [&](std::uint64_t amount) { return launch(amount); },
                             .most = most,
                             .empty = [&] { return launch(0); }},
                            effort);
    }
    /// The figure, as a share of the true one.
    [[nodiscard]] double truthOf(const Measurement& result) const {
        return unit * static_cast<double>(result.amount) / result.seconds;
    }
};

bool isRefused(const Measurement& result) {
    return result.overhead > result.seconds * mostOverhead;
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

    void quickLaunchesStayShortAndNeedNoEmptyKernel() {
        for (const Effort effort : {thorough, brief}) {
            MadeUpDevice device{.delay = 20e-6};
            QCOMPARE(device.time(effort).timer, Timer::Device);
            QVERIFY(device.longestWork > effort.launch * 0.7 && device.longestWork < effort.launch * 1.05);
            QCOMPARE(device.emptyLaunches, 0U);
        }
    }

    void aSlowDeviceIsNotTakenForSlowLaunches() {
        MadeUpDevice device{.unit = 0.3, .delay = 70e-6, .eventRate = -1};
        const Measurement result = device.time(thorough);
        QCOMPARE(result.amount, 1U);
        QVERIFY(result.overhead < result.seconds * smallOverhead);
    }

    void aFigureIsNearTheTruthOrRefused_data() {
        QTest::addColumn<bool>("eventsSeeDelay");
        QTest::addColumn<double>("eventRate");
        QTest::newRow("the events leave the delay out") << false << 1.0;
        QTest::newRow("the events hold the delay") << true << 1.0;
        QTest::newRow("there are no events") << false << -1.0;
        QTest::newRow("the timer is stuck") << false << 0.0;
        QTest::newRow("the timer is slow") << false << 1 / 41.7;
        QTest::newRow("the timer is fast") << true << 1000.0;
    }
    void aFigureIsNearTheTruthOrRefused() {
        QFETCH(bool, eventsSeeDelay);
        QFETCH(double, eventRate);
        for (const double delay : {1e-5, 5e-4, 2.5e-3, 6e-3, 0.015, 0.2}) {
            for (const std::uint64_t most : {std::uint64_t{1}, kibi, 40 * kibi, gibi}) {
                for (const auto& [effort, jitter] :
                     {std::pair{thorough, 0.0}, {brief, 0.0}, {thorough, 0.1}, {brief, 0.1}}) {
                    MadeUpDevice device{.delay = delay,
                                        .eventsSeeDelay = eventsSeeDelay,
                                        .eventRate = eventRate,
                                        .jitter = delay * jitter};
                    const Measurement result = device.time(effort, most);
                    const std::string row =
                        formatText("delay {}, most {}, share {}", delay, most, device.truthOf(result));
                    QVERIFY2(isRefused(result) || std::abs(device.truthOf(result) - 1) <= 0.11, row.c_str());
                    QVERIFY2(!isRefused(result) || most < gibi || delay > 0.01, row.c_str());
                    QVERIFY2(device.longestWork <= longestLaunch * 1.3, row.c_str());
                    QVERIFY2(!result.timerDistrusted || eventRate != 1, row.c_str());
                }
            }
        }
    }

    void eventsThatLeaveTheDelayOutCanTimeShortWork() {
        MadeUpDevice device{.delay = 2.5e-3};
        const Measurement result = device.time(thorough, 1300);
        QCOMPARE(result.timer, Timer::Device);
        QCOMPARE(device.truthOf(result), 1.0);
        QVERIFY(!isRefused(result));
    }

    void slowLaunchesDoNotUseUpTheTimeToFillABuffer() {
        const auto filled = [](MadeUpDevice device) {
            return cover(
                1.5, 8192,
                [&](std::uint64_t /*first*/, std::uint64_t count) { return device.launch(count).host; },
                [&] { return device.launch(0); });
        };
        for (const double delay : {0.0, 2.5e-3, 0.015, 0.2}) {
            QCOMPARE(filled({.unit = 1e-4, .delay = delay}), 8192U);
            QVERIFY(filled({.unit = 0.02, .delay = delay}) < 90);
        }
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
