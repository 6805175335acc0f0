// What jobs say over ssh. The literal lines are in the words of version 0.1.0, which may be the other end.

#include "core/jobs/messages.h"
#include "core/jobs/perform.h"
#include "tests/core/support/compare.h"
#include "tests/core/support/for_all.h"
#include "tests/core/support/made_up.h"

using namespace clscope;
using namespace clscope::jobs;
using namespace clscope::test;

namespace {

/// Whether an order has all of these fields, with these values.
bool says(const std::string& order, std::string_view expected) {
    const json::Input head = readMessage(order).value().head;
    json::Input widened = head;
    widened.update(json::parse(expected).value());
    return widened == head;
}

class JobsTest : public QObject {
    Q_OBJECT

private slots:
    void ordersKeepTheirWords() {
        const Report machine = reportWith({cpuDevice(), gpuDevice()});
        const supervisor::Deadlines deadlines{.query = 3, .work = 4.5};
        QVERIFY(says(writeOrder(Explore{.depth = Depth::Formats, .examine = true}, deadlines, {}),
                     R"({"job": "explore", "query_seconds": 3, "work_seconds": 4.5, "depth": "formats",
                         "examine": true})"));
        QVERIFY(says(writeOrder(Tasks{.devices = {1}, .checks = {"a"}, .benchmarks = {"b"}}, {}, machine),
                     R"({"job": "run_tasks", "devices": [1], "checks": ["a"], "benchmarks": ["b"]})"));
        const std::string build = writeOrder(Build{{0, 1}, {"a\tb", "-w"}}, {}, machine);
        QVERIFY(says(
            build, R"({"job": "build", "devices": [0, 1], "source": {"source": "a\tb", "options": "-w"}})"));
        QVERIFY(readMessage(build).value().report == machine);
    }

    void anAnswerMustBeAboutTheDevicesThatWereAsked() {
        const Message answer =
            readMessage(R"(clscope-remote {"last": true, "builds": [)"
                        R"({"device": 1, "device_name": "d", "end": "built", "blame": "builds"}]})")
                .value();
        QVERIFY(answer.as<Answer>().value().last);
        QCOMPARE(valueIn(answer, Build{.devices = {1}}).value()->at(0).attempt.end, BuildEnd::Built);
        QVERIFY(!valueIn(answer, Build{.devices = {0}}));
    }

    void aStepAloneCarriesNoValue() {
        const std::string line = writeAnswer<Tasks>({.progress = {"Checking", 1, 2}}, std::nullopt);
        QCOMPARE(line, R"(clscope-remote {"activity":"Checking","done":1,"total":2})");
        QVERIFY(!valueIn(readMessage(line).value(), Tasks{}).value());
    }

    void aDamagedAnswerIsReadOrRefused() {
        const auto survives = [](const auto& job, const std::string& line) {
            return valueIn(readMessage(line).value(), job).value().has_value() &&
                   forAllDamageTo(line, [&](const std::string& damaged) {
                       const auto message = readMessage(damaged);
                       const auto value = message ? valueIn(*message, job) : failure(message.error());
                       return value || !value.error().empty();
                   });
        };
        QVERIFY(survives(Tasks{}, writeAnswer<Tasks>({}, reportWith({gpuDevice()}))));
        QVERIFY(survives(Build{.devices = {0}},
                         writeAnswer<Build>({}, Build::Value{DeviceBuild{.deviceName = "a\tb"}})));
    }

    void aJobThatFailsLeavesWhatWasKnown() {
        const Report machine = reportWith({cpuDevice()});
        const Outcome<Report> outcome = perform({}, machine, Tasks{.devices = {1}});
        QCOMPARE(outcome.error, "The order names a device that its report lacks.");
        QVERIFY(!outcome.value.complete && outcome.value.devices == machine.devices);
    }
};

}  // namespace

QTEST_APPLESS_MAIN(JobsTest)
#include "jobs_test.moc"
