// Whose fault `run` says it is, on real drivers and on faulty ones.

#include <QTest>

#include "tests/support/kernel_run.h"
#include "tests/support/reproducer.h"

using namespace clscope::test;

namespace {

const QString kernels = CLSCOPE_SOURCE_DIR "/tests/cli/kernels/";
const QString doubling =
    "kernel void k(global const float* in, global float* out) { size_t i = get_global_id(0); out[i] = 2 * "
    "in[i]; }";

class Lab : public Machine {
public:
    explicit Lab(std::initializer_list<RealDriver> drivers, const QString& faults = {}) {
        for (const RealDriver driver : drivers) add(driver);
        if (!faults.isNull()) addFaulty(faults);
    }
};

using enum RealDriver;

class RunVerdictTest : public QObject {
    Q_OBJECT

private slots:
    void aRaceIsTheKernelsFaultEvenWhereOneDriverHidesIt() {
        const Lab lab({Pocl, Rusticl, Clover});
        const QString words = "--global 32,32 --local 16,16 --arg N=32";
        const KernelRun run(lab, kernels + "missing-barrier.cl", words);
        VERIFY_GIST(run, "kernel_fault data_race");
        QCOMPARE(run.lines("data_race"), (QList{15, 11, 12}));
        const QJsonValue difference = run.row("Rusticl")["differences"][0];
        QVERIFY(difference["count"].toInt() > 0 && difference["ulps"].toDouble() > 1000);
        QCOMPARE(difference["total"], 1024);
        QCOMPARE(difference["pictures"]["width"], 32);

        // Two against one, and the one is right.
        const KernelRun blind(lab, kernels + "missing-barrier.cl", words + " --no-referee");
        VERIFY_GIST(blind, "undecided no_referee");
    }

    void anUnsetTileIsFound() {
        const KernelRun run(Lab({Pocl}), kernels + "half-set-tile.cl", "--global 16 --local 16");
        VERIFY_GIST(run, "kernel_fault uninitialized_read");
        QCOMPARE(run.lines("uninitialized_read"), QList{7});
    }

    void anUnsetComponentIsAFaultOnlyWhereItIsUsed() {
        const Lab lab({Pocl});
        const QString source =
            "typedef struct { float4 a, b; } Pair;\n"
            "kernel void k(global float* out) {\n"
            "    float4 one = 1, v, w; v.x = 1; v.y = 2; v.z = out[0];\n"
            "    w = v * v + one;\n"
            "    out[0] = %1;\n}";
        VERIFY_GIST(KernelRun(lab, source.arg("w.z > 1 ? w.x : w.y"), "--global 1"), "agree");
        for (const char* use : {"w.w", "fmax(v.w, w.x)", "fmin(v.w, -w.x)"})
            VERIFY_GIST(KernelRun(lab, source.arg(use), "--global 1"), "kernel_fault uninitialized_read");
    }

    void devicesOfOneNameAreBlamedApart() {
        const KernelRun run(Lab({Pocl, Rusticl, Clover}),
                            "kernel void k(global double* a, global int* n) { a[0] = atomic_inc(n); }",
                            "--global 1");
        QCOMPARE(run["summary"], "The driver is at fault on llvmpipe (Clover).");
        QCOMPARE(run["diagnoses"][0]["index"], run.row("Clover")["index"]);
    }

    void oneDeviceHasNothingToCompareWith() {
        Lab lab({Pocl});
        const KernelRun run(lab, doubling, "--global 100000");
        VERIFY_GIST(run, "agree");
        VERIFY_CONTAINS(run["summary"].toString(), "no fault was seen; there was nothing to compare with");
        VERIFY_CONTAINS(run["covered"].toString(), "work-groups");
        VERIFY_CONTAINS(run["notes"][0].toString(), "in and out were not given");
        QVERIFY(run.row("PoCL")["seconds"].toDouble() > 0);

        lab.write("tools/.keep", "");
        QVERIFY(QFile::link("/usr/bin/ld", lab.path("tools/ld")));
        lab.set("PATH", lab.path("tools"));
        VERIFY_CONTAINS(KernelRun(lab, doubling, "--global 64")["covered"].toString(),
                        "Install the package oclgrind");
    }

    void guardZonesCatchStraysWithoutTheReferee_data() {
        QTest::addColumn<QString>("statement");
        QTest::addColumn<QString>("words");
        QTest::newRow("write after") << "out[i + 1] = 0;" << "writes out[64], and out has 64 elements";
        QTest::newRow("write before") << "out[i - 2] = 1;" << "writes out[-1]";
        QTest::newRow("read after") << "out[i] = in[i + 1];" << "reads outside in.";
        QTest::newRow("read before") << "out[i] = fmax(in[i], in[i - 1]);" << "reads outside in.";
    }
    void guardZonesCatchStraysWithoutTheReferee() {
        QFETCH(QString, statement);
        QFETCH(QString, words);
        const KernelRun run(
            Lab({Pocl, Rusticl}),
            "kernel void k(global float* in, global float* out) { int i = get_global_id(0); " + statement +
                " }",
            "--global 64 --no-referee");
        VERIFY_GIST(run, "kernel_fault out_of_bounds");
        VERIFY_CONTAINS(run["diagnoses"][0]["summary"].toString(), words);
        VERIFY_CONTAINS(run["diagnoses"][0]["fix"].toString(), "No size was given");
    }

    void badSubBuffersAreNotHeldAgainstTheKernel() {
        for (const char* fault : {"sub_buffer_at_zero", "sub_buffer_crash"})
            VERIFY_GIST(KernelRun(Lab({}, fault), doubling, "--global 64 --no-referee"), "agree");
    }

    void aWrongDriverIsBlamedAloneAndItsReproducerShowsIt() {
        const Lab lab({Pocl, Rusticl}, "flips_a_bit");
        const KernelRun run(
            lab, doubling,
            "--global 65536 --reproducer " + lab.path("r.c") + " --bundle " + lab.path("bundle"));
        VERIFY_GIST(run, "driver_fault wrong_result");
        QCOMPARE(texts(run["diagnoses"], "device"), QStringList{"Faulty device"});
        QCOMPARE(run.row("Faulty")["agrees"], false);
        QCOMPARE(run.row("Faulty")["differences"][0]["count"], 1);
        for (const char* sound : {"PoCL", "Rusticl"}) QCOMPARE(run.row(sound)["agrees"], true);
        VERIFY_CONTAINS(run["diagnoses"][0]["summary"].toString(), "a global size of 21, out[20] is");

        QCOMPARE(reproducersIn(lab.path("bundle")).size(), 1);
        VERIFY_STATUS(compileReproducer(lab.path("r.c")), 0);
        VERIFY_STATUS(runReproducer(lab, lab.path("r.c")), 1);
        VERIFY_STATUS(runReproducer(lab, lab.path("r.c"), "rusticl"), 0);
        const JsonReport saved = lab.report({"show", lab.path("bundle")});
        QCOMPARE(texts(saved["devices"][0]["checks"], "verdict"), QStringList{"broken"});
        QCOMPARE(schemaViolations(), "");
    }

    void aCrashCostsOnlyItsOwnRow() {
        const Lab lab({Pocl}, "crash:run");
        const KernelRun run(lab, doubling, "--global 64 --reproducer " + lab.path("r.c"));
        VERIFY_GIST(run, "driver_fault launch_failed");
        VERIFY_MEMBER(run.row("Faulty"), "state", "crashed");
        VERIFY_MEMBER(run.row("PoCL"), "state", "ran");
        VERIFY_STATUS(compileReproducer(lab.path("r.c")), 0);
        VERIFY_STATUS(runReproducer(lab, lab.path("r.c")), 1);
    }

    void aHangCostsOnlyItsOwnRow() {
        const KernelRun run(Lab({Rusticl}, "hang:run"), doubling, "--global 64 --timeout 5 --no-referee");
        VERIFY_GIST(run, "undecided no_referee");
        VERIFY_MEMBER(run.row("Faulty"), "state", "timed_out");
        VERIFY_MEMBER(run.row("Rusticl"), "state", "ran");
    }

    void anInnocentDriverIsNotBlamed_data() {
        QTest::addColumn<QString>("gist");
        QTest::newRow("refuse:clCreateContext:-33") << "device_limit device.busy";
        QTest::newRow("SIGKILL:run") << "device_limit environment.killed";
        QTest::newRow("refuse:clFinish:-5") << "undecided device_refused";
        QTest::newRow("once crash:run") << "agree";
    }
    void anInnocentDriverIsNotBlamed() {
        QFETCH(QString, gist);
        VERIFY_GIST(KernelRun(Lab({Pocl}, QTest::currentDataTag()), doubling, "--global 64"), gist);
    }

    void twoDriversWithOneBackEndDoNotOutvoteTheThird() {
        const KernelRun run(Lab({Pocl, Rusticl, Clover}),
                            "kernel void k(global uint* v, uint n) { uint x = v[0]; for (uint i = 0; i < n; "
                            "i++) x = x * 3 + 1; v[0] = x; }",
                            "--global 1 --arg n=66000");
        VERIFY_GIST(run, "driver_fault wrong_result");
        QCOMPARE(run.row("PoCL")["agrees"], true);
        QVERIFY(run.row("Rusticl")["proof"].isObject() && run.row("Clover")["proof"].isObject());
    }

    /// In each, the faulty driver stands for one that makes use of what the specification leaves open.
    void whatIsLeftOpenIsUndecidedAndNamed_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("words");
        QTest::newRow("native_precision") << "f[i] = native_sin(f[i]);" << "";
        QTest::newRow("relaxed_math") << "f[i] += 1;" << "--options -cl-fast-relaxed-math";
        QTest::newRow("group_size") << "f[i] += get_local_size(0) > 0;" << "";
        QTest::newRow("ill_conditioned") << "f[i] = fmod(sin(f[i]) * 43758.5f, 1);" << "";
        QTest::newRow("device_macro") << "\n#ifdef __NV_CL_C_VERSION\nf[i] = 0;\n#endif\nf[i] += 1;" << "";
    }
    void whatIsLeftOpenIsUndecidedAndNamed() {
        QFETCH(QString, body);
        QFETCH(QString, words);
        const KernelRun run(Lab({Pocl}, "flips_a_bit"),
                            "kernel void k(global float* f) { size_t i = get_global_id(0); " + body + " }",
                            "--global 32 " + words);
        QCOMPARE(run["verdict"].toString(), "undecided");
        VERIFY_CONTAINS(run.gist(), QTest::currentDataTag());
    }

    void signedOverflowAndTheOrderOfAtomicsAreNobodysFault() {
        const Lab lab({Pocl, Rusticl, Oclgrind});
        const KernelRun overflow(
            lab, "kernel void k(global int* v, int n) { size_t i = get_global_id(0); v[i] = v[i] + n > n; }",
            "--global 8 --arg n=2147483647");
        QCOMPARE(overflow["verdict"].toString(), "undecided");
        VERIFY_CONTAINS(overflow.out, "signed overflow");
        VERIFY_GIST(KernelRun(Lab({Pocl}, "flips_a_bit"),
                              "kernel void k(global uint* next, global uint* v) { v[get_global_id(0)] = "
                              "atomic_inc(next); }",
                              "--global 32 --arg next=zeros[1]"),
                    "undecided atomic_order");
    }

    void contractionIsNobodysFault() {
        const KernelRun run(Lab({Pocl, Rusticl, Oclgrind}),
                            "kernel void k(global float* v) { size_t i = get_global_id(0); float p = v[i] * "
                            "v[i]; v[i] = v[i] * v[i] - p; }",
                            "--global 64");
        VERIFY_GIST(run, "agree");
    }

    void aDevicesLimitIsNamedWithBothSizes() {
        const Lab lab({Pocl, Rusticl});
        const KernelRun group(lab, doubling, "--global 2048 --local 2048");
        VERIFY_GIST(group, "device_limit work_group_exceeded");
        VERIFY_CONTAINS(group["diagnoses"][0]["summary"].toString(),
                        "2,048 work-items in a group, and the limit is 1,024");
        QCOMPARE(group.row("PoCL")["agrees"], true);
        VERIFY_GIST(KernelRun(lab,
                              "kernel void k(global int* v) { local int t[20000]; t[v[0]] = 1; "
                              "barrier(CLK_LOCAL_MEM_FENCE); v[0] = t[v[0]]; }",
                              "--global 1"),
                    "device_limit local_memory_exceeded");
        VERIFY_GIST(KernelRun(lab, "kernel void k(global double* v) { v[0] += 1; }", "--global 1"),
                    "device_limit fp64_unsupported");
    }

    void aBuildErrorIsTheKernels() {
        const KernelRun run(Lab({Pocl, Rusticl}), "kernel void k(global int* v) {\n v[0] = typo;\n}",
                            "--global 1");
        VERIFY_GIST(run, "kernel_fault compile_error");
        QCOMPARE(run.lines("compile_error"), QList{2});
    }

    void aSweepSkipsWhatCannotLaunchAndFindsTheBest() {
        const Lab lab({Rusticl});
        const QByteArray sound =
            readFile(kernels + "missing-barrier.cl")
                .replace("/* second barrier is missing */", "barrier(CLK_LOCAL_MEM_FENCE);");
        const KernelRun run(lab, sound, "--global 64,64 --local TS,TS --arg N=64 --tune TS=64,8,16,3");
        VERIFY_GIST(run, "agree");
        const QJsonValue row = run.row("Rusticl");
        QCOMPARE(texts(row["variants"], "state"),
                 (QStringList{"cannot_launch", "ran", "ran", "cannot_launch"}));
        QVERIFY(QStringList({"8", "16"}).contains(row["best"]["macros"]["TS"].toString()));
        QVERIFY(row["best"]["seconds"].toDouble() > 0);
    }

    void aSweepOffersNoVariantThatIsWrong() {
        const KernelRun run(
            Lab({Rusticl}),
            "kernel void k(global uint* v) { for (int i = 0; i < TURNS; i++) v[get_global_id(0)] += i; }",
            "--global 64 --tune TURNS=200,1");
        QCOMPARE(texts(run.row("Rusticl")["variants"], "agrees"), (QStringList{"true", "false"}));
        VERIFY_MEMBER(run.row("Rusticl")["best"]["macros"], "TURNS", "200");
        QVERIFY(run.row("Rusticl")["gain"].isUndefined());
    }

    void aSweepGoesOnAfterACrash() {
        const KernelRun run(Lab({Pocl}), kernels + "private-array.cl",
                            "--global 4096 --local 64 --tune local --no-referee");
        QMap<int, QString> states;
        for (const QJsonValue each : run.row("PoCL")["variants"].toArray())
            states[each["local"][0].toInt()] = each["state"].toString();
        VERIFY_MEMBER(run.row("PoCL"), "state", "ran");
        QCOMPARE(states[64], "ran");
        QCOMPARE(states[4096], "crashed");
        QVERIFY(!states.values().contains("skipped"));
    }
};

}  // namespace

QTEST_GUILESS_MAIN(RunVerdictTest)
#include "run_verdict_test.moc"
