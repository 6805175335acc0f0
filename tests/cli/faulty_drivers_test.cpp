// Whatever one driver does, clscope ends normally, reports the others in full, and names the culprit.

#include <QTest>
#include <csignal>

#include "tests/faults/known_answers.h"
#include "tests/support/machine.h"

using namespace clscope;
using namespace clscope::test;

namespace {

constexpr const char* fatalProperty = "CL_DEVICE_PRINTF_BUFFER_SIZE";
/// Long enough for a healthy driver with a warm cache on a busy machine.
constexpr const char* hangDeadline = "4";
constexpr int patienceMs = 60'000;

QStringList propertyNames(const QJsonValue& device) {
    return device["properties"].toObject().keys();
}

#define VERIFY_POCL_IN_FULL(report)                                                                    \
    do {                                                                                               \
        VERIFY_MEMBER((report).json(), "complete", "true");                                            \
        VERIFY_MEMBER((report).driver("libpocl"), "state", "ok");                                      \
        QCOMPARE(propertyNames((report).device("libpocl")), poclProperties_);                          \
        VERIFY_MEMBER(withId((report).device("libpocl")["checks"], "kernel.run"), "verdict", "works"); \
        QCOMPARE((report).errors("libpocl"), "");                                                      \
    } while (false)

class FaultyDriversTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        const JsonReport report = besidePocl("");
        QCOMPARE(report.errors("Faulty"), "");
        VERIFY_MEMBER(withId(report.device("Faulty")["checks"], "kernel.run"), "verdict", "works");
        poclProperties_ = propertyNames(report.device("libpocl"));
        wrappedProperties_ = propertyNames(report.device("Faulty"));
        QVERIFY(poclProperties_.size() > 80);
        QVERIFY(wrappedProperties_.contains(fatalProperty));
    }

    void cleanupTestCase() { QCOMPARE(schemaViolations(), ""); }

    void dyingBeforeItIsListed_data() { addDeaths({"load", "list"}); }
    void dyingBeforeItIsListed() {
        QFETCH(QString, moment);
        QFETCH(QString, how);
        QFETCH(QString, ending);
        const JsonReport report = besidePocl(QTest::currentDataTag());
        VERIFY_STATUS(report, 1);
        VERIFY_POCL_IN_FULL(report);
        VERIFY_MEMBER(report.driver("Faulty"), "state", ending);
        QCOMPARE(report["devices"].toArray().size(), 1);
        const QJsonValue finding = report.finding("driver." + ending, "Faulty");
        VERIFY_MEMBER(finding, "severity", "error");
        VERIFY_CONTAINS(finding["summary"].toString(), "Faulty.so");
        VERIFY_CONTAINS(finding["summary"].toString(), how);
        VERIFY_CONTAINS(finding["summary"].toString(), moment == "load" ? "while loading" : "clGetDeviceIDs");
    }

    void dyingOnOnePropertyCostsOnlyThat_data() { addDeaths({"property"}); }
    void dyingOnOnePropertyCostsOnlyThat() {
        QFETCH(QString, how);
        QFETCH(QString, ending);
        const JsonReport report = checkBesidePocl(QTest::currentDataTag());
        VERIFY_STATUS(report, 1);
        VERIFY_POCL_IN_FULL(report);
        VERIFY_MEMBER(report.driver("Faulty"), "state", "ok");
        const QJsonValue device = report.device("Faulty");
        QStringList others = wrappedProperties_;
        others.removeOne(fatalProperty);
        QCOMPARE(propertyNames(device), others);
        VERIFY_CONTAINS(device["unanswered"][fatalProperty].toString(), how);
        VERIFY_CONTAINS(report.finding("driver." + ending, "Faulty")["summary"].toString(), fatalProperty);
        VERIFY_MEMBER(withId(device["checks"], "kernel.run"), "verdict", "works");
    }

    void dyingAtWork_data() { addDeaths({"build", "run"}); }
    void dyingAtWork() {
        QFETCH(QString, moment);
        QFETCH(QString, how);
        QFETCH(QString, ending);
        const JsonReport report = checkBesidePocl(QTest::currentDataTag());
        VERIFY_STATUS(report, 1);
        VERIFY_POCL_IN_FULL(report);
        QCOMPARE(propertyNames(report.device("Faulty")), wrappedProperties_);
        VERIFY_MEMBER(withId(report.device("Faulty")["checks"], "kernel.run"), "verdict", ending);
        const QString evidence = report.finding("check.failed", "Faulty")["evidence"].toString();
        VERIFY_CONTAINS(evidence, how);
        VERIFY_CONTAINS(evidence, moment == "build" ? "while building" : "while running");
    }

    void dyingAtExit_data() {
        QTest::addColumn<QString>("id");
        QTest::newRow("crash:exit") << "driver.crashed_at_exit";
        QTest::newRow("abort:exit") << "driver.crashed_at_exit";
        QTest::newRow("hang:exit") << "driver.timed_out";
    }
    void dyingAtExit() {
        QFETCH(QString, id);
        const JsonReport report = besidePocl(QTest::currentDataTag());
        VERIFY_POCL_IN_FULL(report);
        QCOMPARE(propertyNames(report.device("Faulty")), wrappedProperties_);
        VERIFY_MEMBER(withId(report.device("Faulty")["checks"], "kernel.run"), "verdict", "works");
        VERIFY_CONTAINS(report.finding(id, "Faulty")["summary"].toString(), "at exit");
        QCOMPARE(report.errors("Faulty"), "");
    }

    void harmlessOddities_data() {
        QTest::addColumn<QString>("fault");
        QTest::newRow("exit(0) at exit") << "exit:exit";
        QTest::newRow("junk on both outputs") << "junk";
        QTest::newRow("cl_khr_icd 2.0") << "icd2";
    }
    void harmlessOddities() {
        QFETCH(QString, fault);
        const JsonReport report = besidePocl(fault);
        VERIFY_POCL_IN_FULL(report);
        QCOMPARE(propertyNames(report.device("Faulty")), wrappedProperties_);
        VERIFY_MEMBER(withId(report.device("Faulty")["checks"], "kernel.run"), "verdict", "works");
        QCOMPARE(report.errors("Faulty"), "");
        VERIFY_LACKS(report.out + report.err, faults::junkMark);
    }

    void manyDevicesAreAllListed() {
        Machine machine;
        machine.add(RealDriver::Pocl);
        machine.addFaulty("many_devices");
        const JsonReport report = machine.report({"list"});
        VERIFY_STATUS(report, 0);
        QCOMPARE(propertyNames(report.device("libpocl")), poclProperties_);
        QCOMPARE(report["devices"].toArray().size(), faults::manyDevices + 1);
        const QJsonValue last =
            report["devices"][report.deviceIndex("Faulty") + int{faults::manyDevices} - 1];
        VERIFY_MEMBER(last["properties"], "CL_DEVICE_NAME", "Faulty device 63");
        QCOMPARE(propertyNames(last), wrappedProperties_);

        const JsonReport checked = machine.report({"check", "--only", "kernel.run", "--device", "device 63"});
        QCOMPARE(checked["devices"].toArray().size(), 1);
        VERIFY_MEMBER(checked["devices"][0]["checks"][0], "verdict", "works");
    }

    void anOldDriverGetsNoNewerCall_data() {
        QTest::addColumn<QString>("version");
        QTest::newRow("opencl_1_0") << "1.0";
        QTest::newRow("opencl_1_1") << "1.1";
    }
    void anOldDriverGetsNoNewerCall() {
        QFETCH(QString, version);
        Machine machine;
        machine.add(RealDriver::Pocl);
        machine.addFaulty(QTest::currentDataTag());
        const JsonReport report = machine.report(
            {"report", "--only",
             "kernel.run,image.write_2d,image.write_3d,memory.svm,language.spirv,launch.round_trip"});
        VERIFY_STATUS(report, 0);
        VERIFY_POCL_IN_FULL(report);
        const QJsonValue device = report.device("Faulty");
        VERIFY_MEMBER(report.driver("Faulty"), "incidents", "(absent)");
        VERIFY_MEMBER(device, "unanswered", "{}");
        QCOMPARE(accusations(device), "");
        VERIFY_MEMBER(withId(device["checks"], "image.write_2d"), "verdict", "works");
        VERIFY_MEMBER(withId(device["checks"], "memory.svm"), "verdict", "unsupported");
        VERIFY_MEMBER(withId(device["benchmarks"], "launch.round_trip"), "state", "measured");
        const QJsonValue finding = report.finding("driver.older_than_headers", "Faulty");
        VERIFY_MEMBER(finding, "severity", "warning");
        VERIFY_CONTAINS(finding["summary"].toString(), "OpenCL " + version);
        VERIFY_CONTAINS(finding["fix"].toString(), "CL_TARGET_OPENCL_VERSION=" + version.remove('.') + "0");
    }

    void badAnswers_data() {
        QTest::addColumn<QString>("property");
        QTest::addColumn<QString>("kept");
        const QString number = QString::number(faults::oddWidthValue);
        QTest::newRow("terabyte_answer") << "CL_DRIVER_VERSION" << "(absent)";
        QTest::newRow("narrow_integer") << "CL_DEVICE_GLOBAL_MEM_CACHE_SIZE" << number;
        QTest::newRow("wide_integer") << "CL_DEVICE_MAX_CLOCK_FREQUENCY" << number;
        QTest::newRow("unterminated") << "CL_DEVICE_VENDOR" << faults::unterminatedVendor;
        QTest::newRow("hostile_name") << "CL_DEVICE_NAME" << QString::fromUtf8(faults::hostileName);
    }
    void badAnswers() {
        QFETCH(QString, property);
        QFETCH(QString, kept);
        const JsonReport report = checkBesidePocl(QTest::currentDataTag());
        VERIFY_POCL_IN_FULL(report);
        const QJsonValue device = report.device("Faulty");
        QCOMPARE(toText(device["properties"][property]), kept);
        QCOMPARE(device["unanswered"][property].isString(), kept == "(absent)");
        QVERIFY(propertyNames(device).size() >= wrappedProperties_.size() - 1);
        const QJsonValue finding = report.deviceFinding("device.bad_answer", "Faulty");
        VERIFY_MEMBER(finding, "severity", "warning");
        VERIFY_CONTAINS(finding["evidence"].toString(), property);
        VERIFY_MEMBER(withId(device["checks"], "kernel.run"), "verdict", "works");
    }

    void compilerFaults_data() {
        QTest::addColumn<QString>("id");
        QTest::addColumn<QString>("severity");
        QTest::newRow("broken_compiler") << "device.cannot_compile" << "error";
        QTest::newRow("empty_log") << "device.empty_build_log" << "warning";
    }
    void compilerFaults() {
        QFETCH(QString, id);
        QFETCH(QString, severity);
        const JsonReport report = checkBesidePocl(QTest::currentDataTag());
        VERIFY_POCL_IN_FULL(report);
        VERIFY_MEMBER(report.finding(id, "Faulty"), "severity", severity);
        QVERIFY(report.finding(id, "libpocl").isUndefined());
    }

    void interruptKeepsAPartialReportAndLeavesNoProcess_data() {
        QTest::addColumn<int>("signal");
        QTest::newRow("Ctrl-C") << SIGINT;
        QTest::newRow("a closed terminal") << SIGHUP;
    }
    void interruptKeepsAPartialReportAndLeavesNoProcess() {
        QFETCH(int, signal);
        // The tests themselves may run under nohup.
        std::ignore = std::signal(SIGHUP, SIG_DFL);
        Machine machine;
        machine.addFaulty("", "Early");
        machine.addFaulty("hang:run");
        QProcess process;
        machine.start(process, {"check", "--only", "kernel.run", "--timeout", "1000", "--json",
                                machine.path("partial.json")});
        QVERIFY(QTest::qWaitFor([&] { return machine.hasHung(); }, patienceMs));
        QVERIFY(machine.processCount() >= 2);
        kill(static_cast<pid_t>(process.processId()), signal);
        const Run run = finish(process);
        VERIFY_STATUS(run, 2);
        QCOMPARE(machine.processCount(), 0);

        const JsonReport report = JsonReport::fromFile(machine.path("partial.json"));
        VERIFY_MEMBER(report.json(), "complete", "false");
        VERIFY_MEMBER(withId(report.device("Early")["checks"], "kernel.run"), "verdict", "works");
        QCOMPARE(propertyNames(report.device("Faulty")), wrappedProperties_);
        QCOMPARE(accusations(report.device("Faulty")), "");
    }

    void killingLeavesNoProcess_data() {
        QTest::addColumn<int>("signal");
        QTest::newRow("hang:load") << SIGKILL;
        QTest::newRow("hang:run") << SIGKILL;
        QTest::newRow("hang:exit") << SIGKILL;
        QTest::newRow("hang:list") << SIGTERM;
    }
    void killingLeavesNoProcess() {
        QFETCH(int, signal);
        Machine machine;
        machine.addFaulty(QTest::currentDataTag());
        QProcess process;
        machine.start(process, {"check", "--only", "kernel.run", "--timeout", "1000"});
        QVERIFY(QTest::qWaitFor([&] { return machine.hasHung(); }, patienceMs));
        QVERIFY(machine.processCount() >= 2);
        kill(static_cast<pid_t>(process.processId()), signal);
        QVERIFY(finish(process).status != Run::unfinished);
        QVERIFY(QTest::qWaitFor([&] { return machine.processCount() == 0; }, patienceMs));
    }

private:
    static JsonReport besidePocl(const QString& fault, QStringList command = {"doctor"}) {
        Machine machine;
        machine.add(RealDriver::Pocl);
        machine.addFaulty(fault);
        if (fault.startsWith("hang")) command << "--timeout" << hangDeadline;
        return machine.report(command);
    }

    /// Half the time of doctor, for faults that have nothing to do with the installation.
    static JsonReport checkBesidePocl(const QString& fault) {
        return besidePocl(fault, {"check", "--only", "kernel.run"});
    }

    static void addDeaths(const QStringList& moments) {
        QTest::addColumn<QString>("moment");
        QTest::addColumn<QString>("how");
        QTest::addColumn<QString>("ending");
        for (const QString& moment : moments) {
            QTest::newRow(qPrintable("crash:" + moment)) << moment << "SIGSEGV" << "crashed";
            QTest::newRow(qPrintable("abort:" + moment)) << moment << "SIGABRT" << "crashed";
            QTest::newRow(qPrintable("exit:" + moment)) << moment << "exit status 0" << "crashed";
            QTest::newRow(qPrintable("hang:" + moment)) << moment << "hung" << "timed_out";
        }
    }

    QStringList poclProperties_;
    QStringList wrappedProperties_;
};

}  // namespace

QTEST_GUILESS_MAIN(FaultyDriversTest)
#include "faulty_drivers_test.moc"
