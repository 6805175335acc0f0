// A sound driver that is busy, slow, starved or killed is never accused, and the finding says what to do.

#include <QDir>
#include <QTest>
#include <thread>

#include "tests/support/reproducer.h"

using namespace clscope;
using namespace clscope::test;

namespace {

#define VERIFY_NOT_ACCUSED(report)                                                                 \
    do {                                                                                           \
        VERIFY_MEMBER((report).json(), "complete", "true");                                        \
        QCOMPARE((report).errors(), "");                                                           \
        for (const char* word : {R"("broken")", R"("crashed")", R"("timed_out")", R"("invalid")"}) \
            VERIFY_LACKS((report).out, word);                                                      \
    } while (false)

#define VERIFY_EXCUSED(report, id, words)                                                        \
    do {                                                                                         \
        VERIFY_NOT_ACCUSED(report);                                                              \
        const QJsonValue excuse = (report).finding(id);                                          \
        QVERIFY2(!excuse["fix"].toString().isEmpty(), qPrintable(toText((report)["findings"]))); \
        VERIFY_CONTAINS(excuse["summary"].toString() + excuse["evidence"].toString(), words);    \
    } while (false)

JsonReport withFault(const QString& fault, const QStringList& command) {
    Machine machine;
    machine.addFaulty(fault);
    return machine.report(command);
}

/// With an empty kernel cache, so that the driver has files to write.
JsonReport underUlimit(Machine& machine, const QString& limit, const QString& tasks) {
    machine.set("XDG_CACHE_HOME", machine.path("cache"));
    return JsonReport(runProgram(
        "sh", {"-c", "ulimit " + limit + R"(; exec "$0" report --only "$1" --json -)", CLSCOPE_CLI, tasks},
        machine.environment()));
}

class InnocentDriversTest : public QObject {
    Q_OBJECT

private slots:
    void cleanupTestCase() { QCOMPARE(schemaViolations(), ""); }

    // Every call that the checks make, with a code that the specification gives it for a lack of resources.
    void aLegalRefusalIsABusyDevice_data() {
        QTest::addColumn<QString>("check");
        const auto rows = [](const char* check, const QStringList& refusals) {
            for (const QString& refusal : refusals) QTest::newRow(qPrintable(refusal)) << check;
        };
        rows("kernel.run",
             {"clGetDeviceIDs:-6", "clCreateContext:-33", "clCreateContext:-2", "clCreateCommandQueue:-6",
              "clCreateProgramWithSource:-5", "clBuildProgram:-5", "clCreateKernel:-6", "clSetKernelArg:-5",
              "clCreateBuffer:-4", "clEnqueueNDRangeKernel:-5", "clFinish:-5", "clEnqueueReadBuffer:-4"});
        rows("memory.max_alloc", {"clCreateBuffer:-5", "clCreateBuffer:-6"});
        rows("image.write_2d", {"clCreateImage:-4", "clEnqueueReadImage:-5"});
        rows("image.formats", {"clGetSupportedImageFormats:-6"});
        rows("memory.svm",
             {"clSVMAlloc:-4", "clSetKernelArgSVMPointer:-6", "clEnqueueSVMMap:-5", "clEnqueueSVMUnmap:-5"});
        rows("timer.profiling", {"clGetEventProfilingInfo:-5"});
        rows("workgroup.sweep", {"clEnqueueNDRangeKernel:-4", "clGetKernelWorkGroupInfo:-6"});
        rows("launch.round_trip", {"clFinish:-6", "clCreateContext:-5"});
    }
    void aLegalRefusalIsABusyDevice() {
        QFETCH(QString, check);
        const QString refusal = QTest::currentDataTag();
        const JsonReport report =
            withFault("refuse:" + refusal, {check.startsWith("launch") ? "bench" : "check", "--only", check});
        VERIFY_STATUS(report, 0);
        VERIFY_EXCUSED(report, "device.busy", refusal.section(':', 0, 0));
        for (const QJsonValue result : report["devices"][0]["checks"].toArray())
            VERIFY_MEMBER(result, "verdict", "skipped");
    }

    void anyOtherRefusalIsAFault_data() {
        QTest::addColumn<QString>("fault");
        QTest::newRow("an invalid value") << "refuse:clCreateContext:-30";
        QTest::newRow("an invalid device, once there is a context") << "refuse:clCreateKernel:-33";
    }
    void anyOtherRefusalIsAFault() {
        QFETCH(QString, fault);
        VERIFY_MEMBER(withFault(fault, {"check", "--only", "kernel.run"})["devices"][0]["checks"][0],
                      "verdict", "broken");
    }

    void anEndFromOutside_data() {
        QTest::addColumn<QString>("id");
        for (const char* fault :
             {"SIGKILL:load", "SIGTERM:list", "SIGKILL:property", "SIGHUP:build", "SIGKILL:run"})
            QTest::newRow(fault) << "environment.killed";
        for (const char* fault : {"SIGXFSZ:load", "SIGXCPU:run"}) QTest::newRow(fault) << "environment.limit";
    }
    void anEndFromOutside() {
        QFETCH(QString, id);
        const QString fault = QTest::currentDataTag();
        const JsonReport report = withFault(fault, {"report", "--only", "kernel.run,launch.round_trip"});
        VERIFY_EXCUSED(report, id, fault.section(':', 0, 0));
        QVERIFY(report.finding("driver.clash").isUndefined());
    }

    void aBuildThatIsHinderedIsNotTheCompilersFault_data() {
        QTest::addColumn<QString>("id");
        QTest::newRow("SIGKILL:build") << "environment.killed";
        QTest::newRow("refuse:clCreateContext:-33") << "device.busy";
    }
    void aBuildThatIsHinderedIsNotTheCompilersFault() {
        QFETCH(QString, id);
        Machine machine;
        machine.addFaulty(QTest::currentDataTag());
        const Run run = machine.run({"build", "-", "--json", "-"}, "kernel void k() {}");
        VERIFY_CONTAINS(run.out, id);
        VERIFY_LACKS(run.out, "driver_fault");
        VERIFY_LACKS(run.out, "kernel_fault");
    }

    void whatDoesNotRepeatIsNotProven_data() {
        QTest::addColumn<QString>("task");
        QTest::newRow("crash:build") << "kernel.run";
        QTest::newRow("hang:run") << "kernel.run";
        QTest::newRow("abort:run") << "launch.round_trip";
    }
    void whatDoesNotRepeatIsNotProven() {
        QFETCH(QString, task);
        const JsonReport report =
            withFault(QString("once ") + QTest::currentDataTag(),
                      {task == "kernel.run" ? "check" : "bench", "--only", task, "--timeout", "5"});
        VERIFY_EXCUSED(report, "device.intermittent", "The driver");
    }

    void timeSpentStoppedIsNotTheDrivers() {
        const JsonReport report =
            withFault("once stop:run", {"check", "--only", "kernel.run", "--timeout", "4"});
        VERIFY_EXCUSED(report, "environment.paused", "stopped");
        VERIFY_MEMBER(report["devices"][0]["checks"][0], "verdict", "works");
    }

    void onlyTheDefaultDeadlineStretchesForASlowStart() {
        const JsonReport report = withFault("slow:load", {"list"});
        VERIFY_EXCUSED(report, "driver.slow_start", "to start");
        VERIFY_MEMBER(report.driver("Faulty"), "state", "ok");
        VERIFY_MEMBER(withFault("slow:load", {"list", "--timeout", "1"}).driver("Faulty"), "state",
                      "timed_out");
    }

    void printfIsHeardThroughArmsCallback() {
        const JsonReport report = withFault("arm_printf", {"check", "--only", "kernel.printf"});
        VERIFY_MEMBER(report["devices"][0]["checks"][0], "verdict", "works");
    }

    void printfMayGoElsewhere() {
        const JsonReport report = withFault("printf_elsewhere", {"check", "--only", "kernel.printf"});
        VERIFY_EXCUSED(report, "device.printf_elsewhere", "printf");
        VERIFY_MEMBER(report["devices"][0]["checks"][0], "verdict", "skipped");
    }

    void aRealDriverUnderALimit_data() {
        QTest::addColumn<RealDriver>("driver");
        QTest::addColumn<QString>("limit");
        QTest::newRow("PoCL, file size") << RealDriver::Pocl << "-f 8";
        QTest::newRow("PoCL, memory") << RealDriver::Pocl << "-v 400000";
        QTest::newRow("PoCL, too little memory to load") << RealDriver::Pocl << "-v 150000";
        QTest::newRow("PoCL 7.1, file size") << RealDriver::Pocl7 << "-f 8";
        QTest::newRow("Intel, memory") << RealDriver::Intel << "-v 350000";
    }
    void aRealDriverUnderALimit() {
#ifdef __SANITIZE_ADDRESS__
        QSKIP("The sanitizers need more address space than these limits leave.");
#endif
        QFETCH(RealDriver, driver);
        QFETCH(QString, limit);
        Machine machine;
        if (machine.add(driver).isEmpty()) QSKIP("The driver is not installed.");
        const JsonReport report = underUlimit(machine, limit, "kernel.run,launch.round_trip");
        VERIFY_EXCUSED(report, "environment.limit", "ulimit " + limit.left(2));
    }

    // PoCL aborts when it cannot get a buffer's memory.
    void aLimitMustLeaveRoomForTheWork_data() {
        QTest::addColumn<QString>("limit");
        QTest::newRow("address space") << "-v";
        QTest::newRow("data") << "-d";
    }
    void aLimitMustLeaveRoomForTheWork() {
#ifdef __SANITIZE_ADDRESS__
        QSKIP("The sanitizers need more address space than these limits leave.");
#endif
        QFETCH(QString, limit);
        Machine machine;
        machine.add(RealDriver::Pocl);
        machine.set("POCL_MEMORY_LIMIT", "4");
        // Just above what is tight, and too little for these eight buffers of 1 GiB.
        const std::uint64_t kibibytes = (2100 + (128 * std::thread::hardware_concurrency())) * 1024ULL;
        QByteArray parameters;
        QByteArray steps;
        QByteArray names;
        for (const char name : QByteArray("abcdefgh")) {
            parameters += QByteArray("global int* ") + name + ", ";
            steps += QByteArray("{ buffer = '") + name + "', type = 'int', count = 268435456 }, ";
            names += QByteArray("'") + name + "', ";
        }
        machine.write("suite/big.toml", "format = 1\nsource = 'kernel void k(" + parameters.chopped(2) +
                                            ") { a[0] = 1; }'\nsteps = [" + steps +
                                            "{ launch = 'k', global = [1], args = [" + names + "] }]");
        const QString command =
            QString(R"(ulimit %1 %2; exec "$0" check --suite "$1" --only suite,memory --json -)")
                .arg(limit)
                .arg(kibibytes);
        const JsonReport report(
            runProgram("sh", {"-c", command, CLSCOPE_CLI, machine.path("suite")}, machine.environment()));
        VERIFY_NOT_ACCUSED(report);
        QVERIFY(withId(report["devices"][0]["checks"], "memory.max_alloc")["measured"]["largest_working"]
                    .toDouble() >= 0x1p27);
    }

    void aGenerousLimitExcusesNothing() {
        Machine machine;
        machine.addFaulty("crash:build");
        VERIFY_MEMBER(underUlimit(machine, "-f 4000000", "kernel.run")["devices"][0]["checks"][0], "verdict",
                      "crashed");
    }

    void anotherCacheIsTried_data() {
        QTest::addColumn<QString>("words");
        QTest::newRow("noexec_cache") << "failed to map segment from shared object";
        QTest::newRow("silent_noexec_cache") << "cache folder";
    }
    void anotherCacheIsTried() {
        QFETCH(QString, words);
        Machine machine;
        machine.addFaulty(QTest::currentDataTag());
        machine.set("TMPDIR", machine.path("tmp"));
        QDir().mkpath(machine.path("tmp"));
        const JsonReport report = machine.report({"check", "--only", "kernel.run,atomics"});
        VERIFY_EXCUSED(report, "environment.limit", words);
        VERIFY_CONTAINS(report.finding("environment.limit")["evidence"].toString(),
                        "POCL_CACHE_DIR was tried, and it worked");
        QCOMPARE(texts(report["devices"][0]["checks"], "verdict"), QStringList(3, "skipped"));
        QVERIFY(QDir(machine.path("tmp")).isEmpty());
    }

    void aLinkersOwnWordsAreInEveryFormat() {
        const QString words = "cannot find -lm: No such file or directory";
        Machine machine;
        machine.add(RealDriver::Pocl);
        machine.set("XDG_CACHE_HOME", machine.path("cache"));
        // PoCL links through clang's driver, which looks here first.
        machine.set("COMPILER_PATH", machine.path("bin"));
        QFile::setPermissions(
            machine.write("bin/ld", ("#!/bin/sh\necho 'ld: " + words + "' >&2\nexit 1\n").toUtf8()),
            QFile::ReadOwner | QFile::ExeOwner);
        const Run run = machine.run({"doctor", "--json", machine.path("r.json"), "--html",
                                     machine.path("r.html"), "--markdown", machine.path("r.md")});
        const JsonReport report = JsonReport::fromFile(machine.path("r.json"));
        VERIFY_EXCUSED(report, "environment.limit", words);
        VERIFY_CONTAINS(report.finding("environment.limit")["fix"].toString(), "development files");
        const QString html = readFile(machine.path("r.html"));
        VERIFY_CONTAINS(html.left(html.indexOf(R"(<script type="application/json")")), words);
        VERIFY_CONTAINS(readFile(machine.path("r.md")).replace('\\', ""), words);
        VERIFY_CONTAINS(run.out, words);
    }

    void aReproducerDoesNotAccuseABusyDevice() {
        Machine machine;
        machine.addFaulty("never_runs");
        machine.addFaulty("refuse:clCreateBuffer:-4", "Busy");
        VERIFY_STATUS(machine.run({"bundle", "-o", machine.path("b"), "--only", "kernel.run"}), 0);
        const QStringList sources = reproducersIn(machine.path("b"));
        QCOMPARE(sources.size(), 1);
        VERIFY_STATUS(compileReproducer(sources[0]), 0);
        VERIFY_STATUS(runReproducer(machine, sources[0]), 1);
        VERIFY_STATUS(runReproducer(machine, sources[0], "Busy"), 2);
    }
};

}  // namespace

QTEST_GUILESS_MAIN(InnocentDriversTest)
#include "innocent_drivers_test.moc"
