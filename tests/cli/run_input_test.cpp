// What `run` takes: arguments, files, headers and scenarios.

#include <QDir>
#include <QTest>
#include <numeric>

#include "tests/support/kernel_run.h"

using namespace clscope::test;

namespace {

const QString scaling =
    "kernel void k(global const float4* in, global float4* out, float by, local int* room) {"
    " size_t i = get_global_id(0); out[i] = by * in[i]; }";

class RunInputTest : public QObject {
    Q_OBJECT

private slots:
    void badInputIsNamedBeforeAnythingRuns_data() {
        QTest::addColumn<QString>("words");
        QTest::addColumn<QString>("error");
        const auto row = [](const QString& words, const char* error) {
            QTest::newRow(qPrintable(words)) << "--global 4 --arg room=local[1] " + words << error;
        };
        row("", "--global 4 --arg 'room=local[1]' --arg 'by=FLOAT'");
        row("--arg by=much", "The argument by: \"much\" is no value of the type float");
        row("--arg by=1,2", "The argument by: float takes 1 value, and is given 2");
        row("--arg by=random[4]", "The argument by: it is one float, not a buffer");
        row("--arg by=1 --arg by=2", "--arg names by twice");
        row("--arg bye=1", "has no argument bye. It has in, out, by and room");
        row("--arg by=1 --arg in=7", "The argument in: it is a buffer");
        row("--arg by=1 --arg in=random[0]", "The argument in: \"0\" is neither");
        row("--arg by=1 --arg in=random[99999999999]", "The argument in is too large for every device");
        row("--arg by=1 --arg in=@doubles.npy",
            "The argument in: cannot use doubles.npy: it holds <f8, and float needs <f4");
        row("--arg by=1 --arg in=@threes.npy", "The argument in: cannot use threes.npy: its shape is (4, 3)");
        row("--arg by=1 --arg in=@odd.bin", "The argument in: cannot use odd.bin: 3 bytes");
        row("--arg by=1 --arg in=@list.CSV", "cannot use list.CSV: a .csv file does not hold bare values");
        row("--arg by=1 --arg in=@absent.npy", "The argument in: Cannot read absent.npy");
        row("--arg by=1 --expect out=zeros[5]",
            "What is expected of out: it holds 16 values, and 20 are expected");
        row("--arg by=1 --local 3", "The local size, 3, must");
        row("--arg by=1 --kernel other", "The source has no kernel other. It has k");
        row("--arg by=1 --tune TS", "Cannot tune \"TS\"");
        row("--arg by=1 --tolerance -1", "--tolerance needs a number");
    }
    void badInputIsNamedBeforeAnythingRuns() {
        QFETCH(QString, words);
        QFETCH(QString, error);
        Machine machine;
        machine.addFaulty("hang:run");
        machine.write("doubles.npy", npyFile("<f8", "(16,)", QByteArray(128, 0)));
        machine.write("threes.npy", npyFile("<f4", "(4, 3)", QByteArray(48, 0)));
        machine.write("odd.bin", "abc");
        machine.write("list.CSV", "1,2\n");
        QVERIFY(QDir::setCurrent(machine.path("")));
        const KernelRun run(machine, scaling, words);
        QDir::setCurrent("/");
        VERIFY_STATUS(run, 2);
        VERIFY_CONTAINS(run.err, error);
        QVERIFY(!machine.hasHung());
    }

    void everyKindOfArgumentArrives() {
        Machine machine;
        machine.add(RealDriver::Pocl);
        machine.write("pixels.npy",
                      npyFile("|u1", "(1, 2, 4)", bytesOf<std::uint8_t>({0, 0, 0, 0, 255, 0, 0, 0})));
        machine.write("pair.bin", bytesOf<int>({5, 6}));
        machine.write(
            "right.npy",
            npyFile("<i8", "(9,)", bytesOf<std::int64_t>({9007199254740993, 3, 6, 7, 1, 5, 2, 8, 0})));
        const QString source = R"(
            #define RESULT global long*
            typedef struct { int a, b; } Pair;
            typedef float real;
            kernel void other() {}
            kernel void k(RESULT out, long big, short3 three, Pair pair, constant Pair* pairs, read_only image2d_t image, sampler_t s,
                          global float3* ramp, real half_of, local Pair* room, global uint* none) {
                room[1] = pairs[0];
                out[0] = big, out[1] = three.z, out[2] = pair.b, out[3] = room[1].a + 2;
                out[4] = read_imagef(image, s, (float2)(1.75f, 0.5f)).x;
                out[5] = ramp[1].z, out[6] = half_of * 4, out[7] = 8, out[8] = none[2];
            })";
        const QString words = QString(
                                  "--kernel k --global 1 --arg out=zeros[9] --arg big=9007199254740993 --arg "
                                  "three=1,2,3 --arg pair=@%1 --arg pairs=@%1 "
                                  "--arg image=@%2 --arg s=repeat,normalized --arg ramp=range[2] --arg "
                                  "half_of=0.5f --arg room=local[2] --arg none=zeros[3] ")
                                  .arg(machine.path("pair.bin"), machine.path("pixels.npy"));
        VERIFY_GIST(KernelRun(machine, source,
                              words + "--expect out=@" + machine.path("right.npy") + " --save " +
                                  machine.path("k.toml")),
                    "agree");
        VERIFY_GIST(KernelRun(machine, machine.path("k.toml"), ""), "agree");
        const KernelRun missed(machine, source, words + "--expect out=zeros[9]");
        VERIFY_GIST(missed, "kernel_fault expectation_missed");
        VERIFY_CONTAINS(missed.out, "out[0] is 9007199254740993 where it should be 0");
    }

    void theToleranceSetsWhatIsMissed() {
        Machine machine;
        machine.add(RealDriver::Pocl);
        const QString words =
            "--no-referee --global 1 --arg by=1.001 --arg in=1,1,1,1 --arg room=local[1] --expect "
            "out=1,1,1,1";
        VERIFY_GIST(KernelRun(machine, scaling, words), "kernel_fault expectation_missed");
        VERIFY_GIST(KernelRun(machine, scaling, words + " --tolerance 0.01"), "agree");
    }

    void aSavedScenarioNeedsOnlyItsOwnFolder() {
        Machine machine;
        machine.add(RealDriver::Pocl);
        std::vector<int> values(300'000);
        std::iota(values.begin(), values.end(), 0);
        machine.write("old/in.npy", npyFile("<i4", "(300000,)", bytesOf(values)));
        machine.write("old/my headers/get.h",
                      "#pragma once\r\n// Off by one.\r\nint get(global int* v, int i) {\r\n  return v[i + "
                      "STEP];\r\n}\r\n");
        const QString kernel =
            machine.write("old/k.cl",
                          "\xEF\xBB\xBF#include \"get.h\"\n#if 0\n#include \"get.h\"\n#endif\n"
                          "kernel void k(global int* in, global int* out) {\n int i = get_global_id(0);\n "
                          "out[i + STEP] = get(in, i);\n}");
        const QString words = QString(
                                  "--global 300000 --arg in=@%1 --expect out=@%1 --options \"-I "
                                  "\"\"\"%2\"\"\" -DSTEP=%3\" --save %4")
                                  .arg(machine.path("old/in.npy"), machine.path("old/my headers"), "%1",
                                       machine.path("new/k.toml"));
        machine.write("new/.keep", "");
        const KernelRun faulty(machine, kernel, words.arg(1));
        QCOMPARE(faulty.lines("out_of_bounds"), (QList{4, 7}));
        QCOMPARE(texts(faulty["diagnoses"], "file").first(), "get.h");

        VERIFY_GIST(KernelRun(machine, kernel, words.arg(0)), "agree");
        QVERIFY(QDir(machine.path("old")).removeRecursively());
        VERIFY_LACKS(readFile(machine.path("new/k.toml")), machine.path(""));
        VERIFY_GIST(KernelRun(machine, machine.path("new/k.toml"), ""), "agree");
        VERIFY_CONTAINS(KernelRun(machine, machine.path("new/k.toml"), "--global 1").err, "Edit the file");
    }

    void aScenarioWithAxesNeedsItsCase() {
        Machine machine;
        machine.add(RealDriver::Pocl);
        const QString file = machine.write(
            "axes.toml",
            "format = 1\naxes = { N = [1, 2] }\nsource = 'kernel void k(global int* v) { v[0] = ${N}; }'\n"
            "steps = [{ buffer = 'v', type = 'int', count = 1 }, { launch = 'k', args = 'v', global = 1 }, { "
            "expect = 'v', values = 1 }]");
        VERIFY_CONTAINS(KernelRun(machine, file, "").err, "2 cases with --case: 1 and 2");
        VERIFY_GIST(KernelRun(machine, file, "--case 1"), "agree");
        VERIFY_GIST(KernelRun(machine, file, "--case 2"), "kernel_fault expectation_missed");
        VERIFY_CONTAINS(KernelRun(machine, scaling, "--global 1 --save " + file).err, "Will not write");
    }
};

}  // namespace

QTEST_GUILESS_MAIN(RunInputTest)
#include "run_input_test.moc"
