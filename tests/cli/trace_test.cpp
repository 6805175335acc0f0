// `trace`, on a C program that makes each mistake in turn.

#include <QDir>
#include <QRegularExpression>
#include <QTest>
#include <csignal>

#include "tests/support/machine.h"

using namespace clscope::test;

namespace {

const QString mistakes = mistakesProgram();

struct Desk : Machine {
    Desk() { add(RealDriver::Pocl); }

    [[nodiscard]] JsonReport trace(const QStringList& program, const QStringList& flags = {}) const {
        return JsonReport(run(QStringList{"trace", "--json", "-"} + flags + QStringList{"--"} + program));
    }
    [[nodiscard]] Run shell(const QString& line) const {
        return runProgram("sh", {"-c", line, CLSCOPE_CLI, mistakes, path("")}, environment());
    }
};

QStringList deed(const QString& words) {
    return QStringList{mistakes} + words.split(' ');
}

/// "error call.failed, warning program.leak", without the notes.
QString gravest(const JsonReport& report) {
    QStringList found;
    for (const QJsonValue each : report["findings"].toArray()) {
        if (each["severity"] != "note") found << each["severity"].toString() + " " + each["id"].toString();
    }
    return found.join(", ");
}

QString wordsOf(const QJsonValue& finding) {
    return QStringList{finding["summary"].toString(), finding["evidence"].toString(),
                       finding["fix"].toString()}
        .join(' ');
}

QString grouped(double number) {
    return QLocale(QLocale::English).toString(static_cast<qlonglong>(number));
}

class TraceTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        if (libraryOf(RealDriver::Pocl).isEmpty()) QSKIP("PoCL is not installed.");
    }
    void cleanupTestCase() { QCOMPARE(schemaViolations(), ""); }

    void eachMistakeGetsItsFinding_data() {
        QTest::addColumn<QString>("id");
        QTest::addColumn<QStringList>("words");
        const auto row = [](const char* name, const QString& id, const QStringList& words) {
            QTest::newRow(name) << id << words;
        };
        row("groupTooLarge", "call.work_group_size",
            {"scale was launched in groups of 128×128 = 16,384", "allows 4,096", "Use 64×64."});
        row("groupUneven", "call.work_group_size", {"over 60 in groups of 16", "up to 64", "use 15"});
        row("groupNotRequired", "call.work_group_size", {"fixed was launched in groups of 16", "Pass 8 "});
        row("argumentUnset", "call.argument_unset", {"argument 1 (out) and argument 2 (by)"});
        row("argumentSize", "call.argument_size",
            {"Argument 2 (by) of scale was given 8 bytes", "float, takes 4", "went on regardless"});
        row("argumentIndex", "call.argument_index", {"Argument 3 of scale", "has 3 arguments"});
        row("outOfRange", "call.out_of_range", {"100 bytes at offset 200", "holds 256", "room for 56"});
        row("imageOutOfRange", "call.out_of_range", {"16×2×1 pixels", "is 4×2×1"});
        row("buildFailed", "call.build_failed", {"line 2: ", "undeclared identifier 'misspelt'"});
        row("kernelName", "call.kernel_name", {"no kernel \"Scale\"", "scale", "stray"});
        row("otherFailure", "call.failed", {"CL_INVALID_WORK_DIMENSION (-53) for scale"});
        row("ownCrash", "program.crashed", {"crashed (SIGSEGV) outside OpenCL, after clSetKernelArg"});
        row("killed", "program.crashed", {"ended by SIGKILL", "after clEnqueueReadBuffer", "no crash"});
        row("strays", "program.crashed",
            {"while stray was not known to have finished", "no proof against the driver",
             "--capture stray:1"});
    }
    void eachMistakeGetsItsFinding() {
        QFETCH(QString, id);
        QFETCH(QStringList, words);
        const JsonReport report = Desk().trace(deed(QTest::currentDataTag()));
        VERIFY_STATUS(report, 1);
        QCOMPARE(gravest(report), "error " + id);
        for (const QString& each : words) VERIFY_CONTAINS(wordsOf(report.finding(id)), each);
    }

    void theDevicesOwnLimitsAreQuoted() {
        Desk desk;
        // Without it the limits follow the free memory, and differ from one process to the next.
        desk.set("POCL_MEMORY_LIMIT", "1");
        const JsonReport large = desk.trace(deed("bufferTooLarge"));
        const QJsonValue claims = large["devices"][0]["properties"];
        const double most = claims["CL_DEVICE_MAX_MEM_ALLOC_SIZE"].toDouble();
        QCOMPARE(gravest(large), "error call.buffer_too_large");
        VERIFY_CONTAINS(wordsOf(large.finding("call.buffer_too_large")), grouped(most + 1) + " bytes");
        VERIFY_CONTAINS(wordsOf(large.finding("call.buffer_too_large")), "allows " + grouped(most));
        const double room = claims["CL_DEVICE_LOCAL_MEM_SIZE"].toDouble();
        const QJsonValue local = desk.trace(deed("localTooLarge")).finding("call.local_memory");
        VERIFY_MEMBER(local, "severity", "error");
        VERIFY_CONTAINS(wordsOf(local), "has " + grouped(room) + ". It takes " + grouped(4 * room) +
                                            " for argument 1 (scratch)");
    }

    /// What follows them is up to the driver: an error, a crash or nothing.
    void releasedObjectsAreNamed() {
        const Desk desk;
        const QJsonValue direct =
            desk.trace(deed("releasedBuffer"), {"--timeout", "20"}).finding("call.use_after_release");
        VERIFY_MEMBER(direct, "severity", "error");
        VERIFY_CONTAINS(wordsOf(direct),
                        "clEnqueueReadBuffer was given a buffer of 256 bytes from clCreateBuffer");
        VERIFY_CONTAINS(
            wordsOf(
                desk.trace(deed("releasedArgument"), {"--timeout", "20"}).finding("call.use_after_release")),
            "scale was launched while its argument 0 (in) was");
    }

    void aChildOfForkIsNamed() {
        const JsonReport report = Desk().trace(deed("forks"));
        QCOMPARE(gravest(report), "error call.after_fork, error program.crashed");
        VERIFY_CONTAINS(wordsOf(report.finding("program.crashed")), "Its child process");
        VERIFY_MEMBER(report["trace"], "processes", "2");
    }

    void aCallNewerThanTheDeviceIsNamed() {
        Machine machine;
        machine.addFaulty("opencl_1_1");
        const JsonReport report(machine.run(QStringList{"trace", "--json", "-", "--"} + deed("tooNew")));
        QCOMPARE(gravest(report), "error call.newer_than_device, error program.crashed");
        VERIFY_CONTAINS(wordsOf(report.finding("call.newer_than_device")),
                        "clEnqueueFillBuffer is of OpenCL 1.2, but Faulty device has 1.1");
    }

    void slownessIsExplained_data() {
        QTest::addColumn<QString>("id");
        QTest::addColumn<QString>("words");
        QTest::newRow("leaksEvents 1500") << "program.leak" << "1,500 events from clEnqueueNDRangeKernel";
        QTest::newRow("leaksBuffers 1500") << "program.leak" << "1,502 buffers from clCreateBuffer";
        QTest::newRow("rebuilds 4") << "program.rebuilds" << "with scale, was built 5 times";
        QTest::newRow("waits 30000") << "program.waits" << "each of 30,000 small launches of scale";
        QTest::newRow("copies 100") << "program.transfer_bound" << "clEnqueueMapBuffer";
    }
    void slownessIsExplained() {
        QFETCH(QString, id);
        QFETCH(QString, words);
        const JsonReport report = Desk().trace(deed(QTest::currentDataTag()));
        VERIFY_STATUS(report, 0);
        VERIFY_CONTAINS(wordsOf(report.finding(id)), words);
        VERIFY_CONTAINS(wordsOf(report.finding(id)), "% of the run");
    }

    void aProcessorBesideAGpuIsPointedOut() {
        Desk desk;
        desk.addFaulty("gpu");
        desk.set("PLATFORM", "Portable");
        VERIFY_CONTAINS(wordsOf(desk.trace(deed("sound")).finding("program.slow_device")),
                        "the processor, though Faulty device is there");
        desk.set("PLATFORM", "Faulty");
        QCOMPARE(gravest(desk.trace(deed("sound"))), "");
    }

    void aSimulatorBesideAProcessorIsPointedOut() {
        Desk desk;
        desk.add(RealDriver::Clover);
        if (desk.add(RealDriver::Oclgrind).isEmpty()) QSKIP("Oclgrind is not installed.");
        desk.set("PLATFORM", "Oclgrind");
        VERIFY_CONTAINS(wordsOf(desk.trace(deed("sound")).finding("program.slow_device")),
                        "the platform \"Portable");
    }

    void whatIsSoundOrExpectedIsNoError() {
        const Desk desk;
        for (const char* each : {"probes", "leaksEvents 900"}) QCOMPARE(gravest(desk.trace(deed(each))), "");
        QVERIFY(desk.trace(deed("keepsAPool 1500")).finding("program.leak").isUndefined());
        VERIFY_CONTAINS(wordsOf(desk.trace(deed("probes")).finding("call.work_group_size")),
                        "seems to expect this");
        const JsonReport fallen = desk.trace(deed("fallsBack"));
        QCOMPARE(gravest(fallen), "warning call.build_failed");
        VERIFY_CONTAINS(wordsOf(fallen.finding("call.build_failed")), "quotation marks after -I");
    }

    void aProgramIsUnchangedOnEveryDriver() {
        for (const RealDriver driver : {RealDriver::Pocl, RealDriver::Rusticl, RealDriver::Clover,
                                        RealDriver::Oclgrind, RealDriver::Pocl7, RealDriver::Intel}) {
            Machine machine;
            if (machine.add(driver).isEmpty()) continue;
            const Run traced =
                machine.run(QStringList{"trace", "--json", machine.path("t.json"), "--"} + deed("sound 3"));
            VERIFY_STATUS(traced, 0);
            QCOMPARE(traced.out, "189\n");
            const QJsonValue trace = JsonReport::fromFile(machine.path("t.json"))["trace"];
            VERIFY_MEMBER(trace["kernels"][0], "name", "scale");
            VERIFY_MEMBER(trace["kernels"][0], "launches", "3");
            // Rusticl 22.3's timer gives 0, 1, 2 and 3.
            QCOMPARE(trace["kernels"][0]["seconds"].isNull(), driver == RealDriver::Rusticl);
        }
        const Desk desk;
        QCOMPARE(desk.run(QStringList{"trace", "--"} + deed("introspect")).out,
                 runProgram(mistakes, {"introspect"}, desk.environment()).out);
    }

    void aTimerThatRunsFastGivesNoFigure() {
        // A launch that is slow to enqueue, as on a busy machine, leaves room for each of the false times.
        for (const char* fault : {"timer_fast slow_event", "timer_fast slow_enqueue long_delay"}) {
            Machine machine;
            machine.addFaulty(fault);
            const JsonReport report(
                machine.run(QStringList{"trace", "--json", "-", "--"} + deed("waits 20")));
            const QJsonValue trace = report["trace"];
            VERIFY_MEMBER(trace["kernels"][0], "launches", "20");
            VERIFY_MEMBER(trace["kernels"][0], "timed", "0");
            QVERIFY(trace["kernels"][0]["seconds"].isNull());
            for (const auto lane : trace["lanes"].toArray()) QVERIFY(!lane.toString().startsWith("Queue"));
        }
    }

    void streamsArgumentsAndStatusAreThePrograms() {
        const Run run =
            Desk().run({"trace", "--", "sh", "-c", "cat; printf '<%s>' \"$@\"; echo aside >&2; exit 7", "sh",
                        "--json", "[a,b]", "", "--"},
                       "typed\n");
        VERIFY_STATUS(run, 1);
        QCOMPARE(run.out, "typed\n<--json><[a,b]><><-->");
        QVERIFY(run.err.startsWith("aside\n"));
        VERIFY_CONTAINS(run.err, "status 7");
        VERIFY_CONTAINS(run.err, "program.no_calls");
    }

    void threadsAndChildrenAreCounted() {
        const JsonReport report =
            Desk().trace({"sh", "-c", R"("$0" threads 500 & "$0" threads 500; wait)", mistakes});
        QCOMPARE(gravest(report), "");
        VERIFY_MEMBER(report["trace"], "processes", "2");
        VERIFY_MEMBER(report["trace"]["kernels"][0], "launches", "4000");
        VERIFY_CONTAINS(
            wordsOf(
                Desk().trace({"sh", "-c", R"("$0" strays; exit $?)", mistakes}).finding("program.crashed")),
            "crashed (SIGSEGV)");
    }

    void aHangIsExaminedByStoppingIt() {
        const Desk desk;
        QProcess process;
        desk.start(process, {"trace", "--json", desk.path("t.json"), "--", "sh", "-c", R"("$0" hangs; true)",
                             mistakes});
        QVERIFY(process.waitForReadyRead(60'000));
        QTest::qWait(500);
        ::kill(static_cast<pid_t>(process.processId()), SIGINT);
        VERIFY_STATUS(finish(process), 1);
        VERIFY_CONTAINS(wordsOf(JsonReport::fromFile(desk.path("t.json")).finding("program.stopped")),
                        "in clFinish, while spin was not known");
        QTRY_COMPARE(desk.processCount(), 0);
        const JsonReport stopped = desk.trace(deed("hangs"), {"--timeout", "10"});
        const QJsonArray spans = stopped["trace"]["spans"].toArray();
        QVERIFY(
            std::ranges::any_of(spans, [](const QJsonValue& span) { return span["name"] == "clFinish"; }));
        QCOMPARE(gravest(desk.trace({"sh", "-c", "trap '' TERM; sleep 100"}, {"--timeout", "0.2"})),
                 "error program.stopped, warning program.no_calls");
        QTRY_COMPARE(desk.processCount(), 0);
    }

    void theUsersLayersStayInChildrenToo() {
        Desk desk;
        desk.set("OPENCL_LAYERS", faultLibrary("users_layer"));
        const JsonReport report = desk.trace(deed("startsAnother"));
        QCOMPARE(report.err.count("the user's layer saw a launch"), 1);
        VERIFY_MEMBER(report["trace"], "processes", "2");
    }

    void aLoaderWithoutLayersIsGotAround() {
        Desk desk;
        desk.useLoader(readFile(systemLoader()).replace("OPENCL_LAYERS", "NO_SUCH_THING"));
        const JsonReport report = desk.trace(deed("outOfRange"));
        QCOMPARE(gravest(report), "error call.out_of_range");
        const Run sound = desk.run(QStringList{"trace", "--"} + deed("sound"));
        QCOMPARE(sound.out, "189\n");
        QVERIFY2(sound.err.startsWith("\n"), sound.err.constData());
    }

    void theLayerBringsNothingIntoTheProgram() {
        const Run run =
            Desk().run({"trace", "--", "sh", "-c",
                        R"(readelf -d "$OPENCL_LAYERS"; nm -D --defined-only -j "$OPENCL_LAYERS")"});
        VERIFY_CONTAINS(run.out, "libc.so");
        VERIFY_LACKS(run.out, "libstdc++");
        QVERIFY2(run.out.endsWith("0x0\nclGetLayerInfo\nclInitLayer\nclInitLayerWithProperties\n"),
                 run.out.constData());
    }

    void theTracersTroubleIsToldAndHarmless_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("cause");
        QTest::newRow("no room") << R"("$0" hasNoRoom 100000)" << "File too large";
        QTest::newRow("damaged")
            << R"("$0" setsArguments; printf garbage | dd of="$CLSCOPE_TRACE_FOLDER/0.0" conv=notrunc status=none)"
            << "damaged";
        QTest::newRow("cut") << R"("$0" setsArguments; truncate -s 5000 "$CLSCOPE_TRACE_FOLDER/0.0")"
                             << "cut short";
        QTest::newRow("removed") << R"("$0" setsArguments; rm "$CLSCOPE_TRACE_FOLDER/0.0")" << "removed";
        QTest::newRow("all removed") << R"(rm -r "$CLSCOPE_TRACE_FOLDER"; "$0" setsArguments)" << "removed";
    }
    void theTracersTroubleIsToldAndHarmless() {
        QFETCH(QString, script);
        QFETCH(QString, cause);
        const JsonReport report = Desk().trace({"sh", "-c", script, mistakes});
        QCOMPARE(gravest(report), "warning trace.incomplete");
        VERIFY_CONTAINS(wordsOf(report.finding("trace.incomplete")), cause);
        VERIFY_MEMBER(report["trace"], "exit_status", "0");
        QVERIFY(report.err.startsWith("done\n"));
    }

    void whatCannotStartIsRefused() {
        Desk desk;
        for (const auto& [arguments, cause] : QList<std::pair<QStringList, QString>>{
                 {{"--", "no-such-program"}, "no such program"},
                 {{"--", desk.write("text", "words")}, "Permission denied"},
                 {{}, "Name the program"},
                 {{"--capture", "k:0", "-o", desk.path("c"), "--", "true"}, "KERNEL:N"},
                 {{"--capture", "k", "-o", desk.path("text"), "--", "true"}, "not a folder"}}) {
            const Run run = desk.run(QStringList{"trace"} + arguments);
            VERIFY_STATUS(run, 2);
            VERIFY_CONTAINS(run.err, cause);
        }
        desk.set("TMPDIR", desk.path("absent"));
        VERIFY_CONTAINS(desk.run({"trace", "--", "true"}).err, "TMPDIR");
    }

    void aCaptureHoldsWhatThatLaunchWasGiven() {
        const Desk desk;
        VERIFY_STATUS(desk.trace(deed("inPlace 3"), {"--capture", "scale:3", "-o", desk.path("c")}), 0);
        const QString scenario = readFile(desk.path("c/scale-3.toml"));
        VERIFY_CONTAINS(scenario, R"(args = ["in", "in", "by"])");
        QStringList expected;
        for (int i = 0; i < 64; ++i) expected << QString::number(27 * i);
        const QString judged = desk.write(
            "c/judged.toml",
            (scenario + "\n[[steps]]\nexpect = \"in\"\nvalues = [" + expected.join(", ") + "]\n").toUtf8());
        VERIFY_STATUS(desk.run({"run", judged, "--no-referee"}), 0);
        VERIFY_STATUS(desk.trace(deed("sound 3"), {"--capture", "scale:3", "-o", desk.path("c")}), 0);
        QCOMPARE(readFile(desk.path("c/scale-3.toml")), scenario);

        VERIFY_CONTAINS(desk.trace(deed("image"), {"--capture", "pick", "-o", desk.path("c")}).err,
                        "source and data");
        const QString pick = readFile(desk.path("c/pick-1.toml")) +
                             "\n[[steps]]\nexpect = \"out\"\nvalues = [36, 37, 38, 39]\n";
        VERIFY_STATUS(desk.run({"run", desk.write("c/judged.toml", pick.toUtf8()), "--no-referee"}), 0);

        VERIFY_STATUS(desk.trace(deed("strays"), {"--capture", "stray", "-o", desk.path("c")}), 1);
        VERIFY_CONTAINS(readFile(desk.path("c/stray-1.toml")), R"(launch = "stray")");
    }

    void whatCannotBeCapturedIsNamed_data() {
        QTest::addColumn<QString>("kernel");
        QTest::addColumn<QString>("cause");
        QTest::newRow("fromBinary") << "fixed" << "clCreateProgramWithBinary, with no source";
        QTest::newRow("sharedMemory") << "scale" << "argument 0 (in) is a pointer into shared virtual memory";
        QTest::newRow("sound 2") << "scale:3" << "launched 2 times";
        QTest::newRow("sound") << "blur" << "Those that were are scale";
    }
    void whatCannotBeCapturedIsNamed() {
        QFETCH(QString, kernel);
        QFETCH(QString, cause);
        const Desk desk;
        const JsonReport report =
            desk.trace(deed(QTest::currentDataTag()), {"--capture", kernel, "-o", desk.path("c")});
        VERIFY_STATUS(report, 2);
        VERIFY_CONTAINS(report.err, cause);
        VERIFY_MEMBER(report["trace"], "exit_status", "0");
        QVERIFY(!QDir(desk.path("c")).exists());
    }

    void aTraceIsSavedAndOpenedLikeAnyReport() {
        Desk desk;
        desk.set("USER", "wilhelmina");
        desk.set("HOME", desk.path("h17"));
        VERIFY_STATUS(
            desk.shell(
                R"(cd "$2" && "$0" trace --json t.json --html t.html --markdown t.md --csv t.csv --timeline l.json )"
                R"(--bundle b -- sh -c '"$0" sound 5; "$0" strays' "$1" "$HOME/<b>.raw" /srv/wilhelmina/x)"),
            1);
        const JsonReport saved = JsonReport::fromFile(desk.path("t.json"));
        QCOMPARE(desk.report({"show", desk.path("b")})["trace"], saved["trace"]);
        QCOMPARE(desk.report({"show", desk.path("t.html")})["findings"], saved["findings"]);
        for (const char* name : {"t.json", "t.html", "t.md", "t.csv", "b/issue.md"}) {
            VERIFY_CONTAINS(readFile(desk.path(name)), "/srv/USER/x");
            VERIFY_LACKS(readFile(desk.path(name)), "wilhelmina");
            VERIFY_LACKS(readFile(desk.path(name)), "h17");
        }
        VERIFY_LACKS(readFile(desk.path("t.html")), "<b>.raw");
        VERIFY_CONTAINS(readFile(desk.path("t.csv")), "\n,,,program,exit_status,139,,ended,");
        QStringList launches;
        for (const QJsonValue each : parseJson(readFile(desk.path("l.json")))["traceEvents"].toArray()) {
            if (each["name"] == "scale" && each["ph"] == "X" && each["dur"].toDouble() > 0)
                launches << toText(each["args"]["launch"]);
        }
        QCOMPARE(launches.join(' '), "1 2 3 4 5");
    }
};

}  // namespace

QTEST_GUILESS_MAIN(TraceTest)
#include "trace_test.moc"
