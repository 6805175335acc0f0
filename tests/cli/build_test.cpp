// Whom `build` blames, on real compilers.

#include <QTest>

#include "tests/support/reproducer.h"

using namespace clscope::test;

namespace {

using Drivers = QList<RealDriver>;

constexpr RealDriver pocl = RealDriver::Pocl;
constexpr RealDriver rusticl = RealDriver::Rusticl;
constexpr RealDriver clover = RealDriver::Clover;
constexpr RealDriver oclgrind = RealDriver::Oclgrind;
constexpr RealDriver pocl7 = RealDriver::Pocl7;
constexpr RealDriver intel = RealDriver::Intel;
const Drivers everyDriver{pocl, rusticl, clover, oclgrind, pocl7, intel};

QString sample(const QString& name) {
    return CLSCOPE_SOURCE_DIR "/tests/cli/kernels/" + name;
}

/// Returns how many of them are installed.
qsizetype install(Machine& machine, const Drivers& drivers) {
    return std::ranges::count_if(drivers, [&](RealDriver each) { return !machine.add(each).isEmpty(); });
}

QJsonArray buildsOf(const Machine& machine, const QString& kernel, const QString& options = {},
                    const QStringList& more = {}) {
    return parseJson(machine.run(QStringList{"build", kernel, "--options", options, "--json", "-"} + more)
                         .out)["builds"]
        .toArray();
}

/// "kernel_fault compile_error@bad.h:7", with every diagnosis.
QString outcomeOf(const QJsonValue& build) {
    QString text = build["verdict"].toString();
    for (const QJsonValue each : build["diagnoses"].toArray()) {
        text += " " + each["id"].toString();
        if (each["file"].isString()) text += "@" + each["file"].toString().section('/', -1);
        if (each["line"].isDouble()) text += ":" + toText(each["line"]);
    }
    return text;
}

QString wordsOf(const QJsonValue& build) {
    return (texts(build["diagnoses"], "summary") + texts(build["diagnoses"], "fix")).join(" ");
}

class BuildTest : public QObject {
    Q_OBJECT

private slots:
    void theRightPartyIsBlamed_data() {
        QTest::addColumn<Drivers>("drivers");
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QStringList>("words");
        const auto row = [](const char* name, const Drivers& drivers, const QByteArray& source,
                            const QString& options, const QString& outcome, const QStringList& words = {}) {
            QTest::newRow(name) << drivers << source << options << outcome << words;
        };
        const auto file = [&](const char* name, const Drivers& drivers, const QString& options,
                              const QString& outcome, const QStringList& words = {}) {
            row(name, drivers, readFile(sample(name)), options, outcome, words);
        };
        file("subgroups.cl", {pocl, rusticl}, "-cl-std=CL3.0", "device_limit feature_unsupported:3",
             {"cl_khr_subgroups"});
        file("atomics64.cl", {rusticl}, "", "device_limit feature_unsupported:3",
             {"cl_khr_int64_base_atomics"});
        file("static-function.cl", {clover}, "", "device_limit language_unsupported:2",
             {"only OpenCL C 1.1"});
        file("guarded-fp64.cl", {rusticl}, "", "device_limit guarded_out:2", {"cl_khr_fp64", "every kernel"});
        file("too-much-local.cl", everyDriver, "", "device_limit local_memory_exceeded:2",
             {"needs 4 MiB", "device has"});
        file("reqd-size.cl", {clover, oclgrind, rusticl}, "", "device_limit work_group_exceeded:3",
             {"2048", "1024"});
        file("error-in-header.cl", everyDriver, "-I" + sample("inc"), "kernel_fault compile_error@bad.h:7");
        file("needs-cl2.cl", {intel}, "", "kernel_fault other_language:2", {"-cl-std=CL2.0"});
        file("generic-pointer.cl", {intel}, "-cl-std=CL2.0", "kernel_fault other_language:3",
             {"-cl-std=CL1.2", "Declare it private"});
        file("missing-define.cl", everyDriver, "", "kernel_fault missing_define:2", {"-DTILE="});
        file("undefined-function.cl", everyDriver, "", "kernel_fault undefined_function:2", {"helper"});
        file("include-beside.cl", {pocl}, "", "kernel_fault header_not_found:2", {"twice.h"});

        const auto afterWarnings = [](int count) {
            return QByteArray("#warning " + QByteArray(150, 'w') + " error: none\n").repeated(count) +
                   "kernel void k(global int* o) { o[0] = typo; }\n";
        };
        row("a typo after 700 warnings", everyDriver, afterWarnings(700), "",
            "kernel_fault compile_error:701");
        row("a log of megabytes", {oclgrind}, afterWarnings(9000), "", "kernel_fault compile_error:9001");
        row("inlined headers", {pocl, oclgrind},
            "#line 1 \"a.h\"\n\nint f(void) { return typo; }\n#line 2 \"<kernel>\"\n", "",
            "kernel_fault compile_error@a.h:2");
        row("after inlined headers", {pocl, oclgrind},
            "#line 1 \"a.h\"\n\n\n#line 2 \"<kernel>\"\nkernel void k() { typo; }\n", "",
            "kernel_fault compile_error:2");

        row("local memory that fits", {rusticl, clover, oclgrind},
            "kernel void k(global int* o) { local int t[8192]; t[o[0]] = 1; barrier(CLK_LOCAL_MEM_FENCE); "
            "o[0] = t[o[1]]; }",
            "", "builds");
        row("a group above the kernel's own figure", {rusticl},
            "__attribute__((reqd_work_group_size(256, 1, 1))) kernel void k(global int* o) { o[0] = 1; }", "",
            "builds");
        row("a feature that the device lacks in every version", {pocl, oclgrind},
            readFile(sample("needs-cl2.cl")), "", "device_limit feature_unsupported:2");
        row("a misspelt built-in", {pocl}, "kernel void k(global int* o) { o[0] = sub_group_reduce_ad(1); }",
            "-cl-std=CL3.0", "kernel_fault compile_error:1");
        row("a typo besides a limit", {rusticl}, "kernel void k(global double* o) {\n o[0] = typo; }", "",
            "kernel_fault fp64_unsupported:1 compile_error:2");
        row("a feature in a skipped branch", {rusticl},
            "#ifdef cl_khr_fp64\ndouble f(void);\n#endif\nkernel void k(global int* o) { o[0] = o[1].x; }",
            "", "kernel_fault compile_error:4");
        row("an #error for this device", {rusticl},
            "#ifndef cl_khr_fp64\n#error doubles, please\n#endif\nkernel void k() {}", "",
            "device_limit guarded_out:2");
        row("a macro for other devices", {pocl},
            "#ifdef cl_qcom_perf_hint\n#define ADRENO\n#endif\n#ifdef ADRENO\n#define N 4\n#endif\nkernel "
            "void k(global int* o) { o[0] = N; }",
            "", "device_limit guarded_out:4", {"cl_qcom_perf_hint"});
        row("a guard on the version", {pocl}, "#if __OPENCL_C_VERSION__ >= 200\nkernel void k() {}\n#endif\n",
            "-cl-std=CL1.2", "kernel_fault other_language", {"-cl-std=CL3.0"});
        row("another vendor's option", {pocl, intel}, "kernel void k() {}", "-w -cl-nv-verbose",
            "device_limit bad_option", {"-cl-nv-verbose"});
        row("a misspelt option", {pocl}, "kernel void k() {}", "-cl-mad-enabel -w", "kernel_fault bad_option",
            {"-cl-mad-enabel"});
        row("a built-in that the library lacks", {clover},
            "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\nkernel void k(global half* o) { o[0] = "
            "sin(o[1]); }",
            "", "driver_fault builtin_missing:2");
    }
    void theRightPartyIsBlamed() {
        QFETCH(Drivers, drivers);
        QFETCH(QByteArray, source);
        QFETCH(QString, options);
        QFETCH(QString, outcome);
        QFETCH(QStringList, words);
        Machine machine;
        const qsizetype installed = install(machine, drivers);
        if (installed == 0) QSKIP("None of its drivers is installed.");
        const QJsonArray builds = buildsOf(machine, machine.write("kernel.cl", source), options);
        QCOMPARE(builds.size(), installed);
        for (const QJsonValue build : builds) {
            QVERIFY2(outcomeOf(build) == outcome,
                     qPrintable(outcomeOf(build) + " in " + toText(build).left(1500)));
            for (const QString& word : words) VERIFY_CONTAINS(wordsOf(build), word);
        }
    }

    void aHeaderBesideTheKernelIsFoundAndItsOptionNamed() {
        Machine machine;
        const qsizetype installed = install(machine, everyDriver);
        const Run run = machine.run({"build", sample("include-beside.cl"), "--identify", "--json", "-"});
        VERIFY_STATUS(run, 0);
        const QJsonArray builds = parseJson(run.out)["builds"].toArray();
        QCOMPARE(builds.size(), installed);
        for (const QJsonValue build : builds) {
            QCOMPARE(outcomeOf(build), "builds include_path:2");
            VERIFY_CONTAINS(wordsOf(build), CLSCOPE_SOURCE_DIR "/tests/cli/kernels");
        }
    }

    void poclMisreadsTheFolderOfAnInclude_data() {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<QString>("option");
        QTest::addColumn<QString>("outcome");
        QTest::newRow("quoted") << "inc" << "-I\"%1\"" << "driver_fault quoted_include_path";
        QTest::newRow("quoted, with a space")
            << "my inc" << "-I \"%1\"" << "driver_fault space_in_include_path";
        QTest::newRow("bare, with a space") << "my inc" << "-I%1 -w" << "kernel_fault space_in_include_path";
    }
    void poclMisreadsTheFolderOfAnInclude() {
        QFETCH(QString, folder);
        QFETCH(QString, option);
        QFETCH(QString, outcome);
        Machine machine;
        if (install(machine, {pocl}) == 0) QSKIP("PoCL is not installed.");
        machine.write(folder + "/twice.h", readFile(sample("twice.h")));
        const QString kernel = machine.write("alone/kernel.cl", readFile(sample("include-beside.cl")));
        const QJsonValue build =
            buildsOf(machine, kernel, option.arg(machine.path(folder)), {"--identify"}).at(0);
        QCOMPARE(outcomeOf(build), outcome);
        const QString mended =
            machine.write("alone/mended.cl", build["mended"]["source"].toString().toUtf8());
        QCOMPARE(outcomeOf(buildsOf(machine, mended, build["mended"]["options"].toString()).at(0)), "builds");
    }

    void theReproducerHoldsTheHeaders() {
        Machine machine;
        if (install(machine, {pocl}) == 0) QSKIP("PoCL is not installed.");
        const QString header = machine.write("inc/step.h", "int step_of(int x) { return x + misspelt; }\n");
        const QString kernel =
            machine.write("k.cl", "#include \"step.h\"\nkernel void k(global int* a) { *a = 1; }\n");
        const QString reproducer = machine.path("failure.c");
        QCOMPARE(
            outcomeOf(
                buildsOf(machine, kernel, "-I" + machine.path("inc"), {"--reproducer", reproducer}).at(0)),
            "kernel_fault compile_error@step.h:1");
        QVERIFY(QFile::remove(header));
        VERIFY_STATUS(compileReproducer(reproducer), 0);
        const Run run = runReproducer(machine, reproducer);
        VERIFY_STATUS(run, 1);
        VERIFY_CONTAINS(run.out + run.err, "misspelt");
    }

    void theReproducerShowsWhatFollowsTheBuild_data() {
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("shown");
        QTest::newRow("rotate.cl") << "driver_fault kernel_not_created"
                                   << "clCreateKernel: expected CL_SUCCESS (0), actual -46";
        QTest::newRow("reqd-size.cl") << "device_limit work_group_exceeded:3" << "2048 of 1024";
    }
    void theReproducerShowsWhatFollowsTheBuild() {
        QFETCH(QString, outcome);
        QFETCH(QString, shown);
        Machine machine;
        if (install(machine, {oclgrind}) == 0) QSKIP("Oclgrind is not installed.");
        const QString reproducer = machine.path("failure.c");
        QCOMPARE(
            outcomeOf(
                buildsOf(machine, sample(QTest::currentDataTag()), "", {"--reproducer", reproducer}).at(0)),
            outcome);
        VERIFY_STATUS(compileReproducer(reproducer), 0);
        const Run run = runReproducer(machine, reproducer);
        VERIFY_STATUS(run, 1);
        VERIFY_CONTAINS(run.out + run.err, shown);
        Machine sound;
        if (install(sound, {pocl}) > 0) VERIFY_STATUS(runReproducer(sound, reproducer, "Portable"), 0);
    }

    void aClaimThatTheCompilerRefusesIsTheDriversFault() {
        const Machine machine;
        machine.addFaulty("fp64_refused");
        const QString kernel = machine.write("kernel.cl", "kernel void k(global double* o) { o[0] = 1; }");
        QCOMPARE(outcomeOf(buildsOf(machine, kernel).at(0)), "driver_fault claim_refused:1");
    }

    void devicesLearnFromEachOther() {
        Machine machine;
        if (install(machine, {pocl, clover}) < 2) QSKIP("PoCL or Clover is not installed.");
        const auto outcomes = [&](const QByteArray& source, const QString& options = {}) {
            QStringList all;
            for (const QJsonValue build : buildsOf(machine, machine.write("kernel.cl", source), options))
                all << outcomeOf(build);
            all.sort();
            return all;
        };
        QCOMPARE(outcomes("static int f(void) { return 1; }\nkernel void k(global int* o) { o[0] = f(2); }"),
                 QStringList({"kernel_fault compile_error:2",
                              "kernel_fault language_unsupported:1 compile_error:2"}));
        QCOMPARE(outcomes("kernel void k(global atomic_size_t* o) {}", "-cl-std=CL1.1"),
                 QStringList({"device_limit language_unsupported:1", "kernel_fault other_language:1"}));
    }
};

}  // namespace

QTEST_GUILESS_MAIN(BuildTest)
#include "build_test.moc"
