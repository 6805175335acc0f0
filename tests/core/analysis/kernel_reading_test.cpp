// Reading kernels and compilers' logs, for the cases that no driver of the tests gives.

#include "core/analysis/kernels/build_diagnosis.h"
#include "core/analysis/kernels/program_outline.h"
#include "core/base/units.h"
#include "core/catalog/compiler_log.h"
#include "tests/core/support/compare.h"
#include "tests/core/support/for_all.h"
#include "tests/core/support/made_up.h"

using namespace clscope;
using namespace clscope::analysis;
using namespace clscope::test;
using namespace std::string_literals;

namespace {

std::string expandedText(const KernelSource& source, const HeaderReader& read = {}) {
    return replaced(spelling(preprocessFor(cpuDevice(), source, read).code), " ", "");
}

std::uint64_t localBytesOf(const std::string& text) {
    const KernelSource source{text};
    const Preprocessed unit = preprocessFor(cpuDevice(), source, {});
    const ProgramOutline outline = outlineOf(unit.code);
    return outline.localBytes(outline.functions.at(0));
}

Explanation refusal(const KernelSource& source, const std::string& log, bool builtElsewhere) {
    const Device device = gpuDevice();
    return explainBuild({reportWith({device}), device, source, {.log = log}, builtElsewhere});
}

class KernelReadingTest : public QObject {
    Q_OBJECT

private slots:
    void macrosAndConditionsFollowTheDevice() {
        QCOMPARE(
            expandedText({"#define CAT(a, b) a##b\n#define VEC(t, n) CAT(t, \\\n n)\n"
                          "#if defined(cl_khr_fp64) && N << 1 == 8\nVEC(double, N) x;\n"
                          "#elif 1\nfloat x;\n#else\nint x;\n#endif\n#ifdef cl_khr_fp16\nhalf y;\n#endif",
                          "-D N=4"}),
            "double4x;"s);
    }

    void aHeaderMayBeNamedByAMacro() {
        const auto read = [](const std::string& path) {
            return path == "inc/sub/a.h" ? std::optional("int a;"s) : std::nullopt;
        };
        QCOMPARE(expandedText({"#include S(DIR/a.h)", "-DDIR=sub -DX(x)=#x -DS(x)=X(x) -Iinc"}, read),
                 "inta;"s);
    }

    void endlessMacrosAndHeadersAreGivenUp() {
        KernelSource source{"#define A0 x x\n"};
        for (int i = 1; i < 60; ++i) source.text += formatText("#define A{0} A{1} A{1}\n", i, i - 1);
        source.text += "A59";
        QVERIFY(!preprocessFor(cpuDevice(), source, {}).certain);
        const KernelSource twice{"#include \"a.h\"\n#include \"a.h\"\n"};
        QVERIFY(!preprocessFor(cpuDevice(), twice, [&](const std::string&) { return twice.text; }).certain);
    }

    void anyTextIsExplained() {
        const Strings pieces{"\n#if ",      "\n#else",
                             "\n#endif",    "\n#define ",
                             "\n#include ", "\n#line ",
                             "\n",          "defined",
                             "A",           "A(",
                             "(",           ")",
                             "[",           "]",
                             "{",           "}",
                             ";",           ",",
                             "#",           "=",
                             " 1 ",         "/",
                             "\\",          "\"",
                             " local int ", "kernel void k()",
                             "typedef ",    "atom_add("};
        QVERIFY(forAllTextFrom(pieces, [](const std::string& text) {
            const KernelSource source{text};
            const Preprocessed unit = preprocessFor(cpuDevice(), source, {});
            const ProgramOutline outline = outlineOf(unit.code);
            return std::ranges::all_of(outline.functions,
                                       [&](const auto& each) { return outline.localBytes(each) < gibi; }) &&
                   !refusal({text, text}, text, false).diagnoses.empty();
        }));
    }

    void aPointerToHalfNeedsTheExtensionOnlyWhenItIsFollowed() {
        const auto usesHalf = [](const std::string& body) {
            const KernelSource source{"void f(global const half* restrict h, global float* o) {" + body};
            const Preprocessed unit = preprocessFor(cpuDevice(), source, {});
            return std::ranges::count(outlineOf(unit.code).optionalWords, "half", &Lexeme::text) > 0;
        };
        for (const char* body : {"*o = exp(-h[0]); }", "*o = *h; }"}) QVERIFY2(usesHalf(body), body);
        for (const char* body : {"*o = vload_half(0, &h[1]) + vload_half(0, &(h[2])) + sizeof(h[0]); }",
                                 "} void g(global float* h) { h[0] = 1; }"})
            QVERIFY2(!usesHalf(body), body);
    }

    void localVariablesAreAddedUp() {
        QCOMPARE(localBytesOf(
                     "#define N (1 << 4)\ntypedef struct { float3 p; int n[2]; } body;\n"
                     "kernel void k(local int* given) { if (given) { } local body a[N][N + 1], unused[9];\n"
                     "__local uchar b[3]; local int* p = given; f(a, b, p); }"),
                 std::uint64_t{(24 * 16 * 17) + 3});
    }

    void aBackEndThatRefusesASizeShowsALimit() {
        for (const char* log :
             {"ptxas error   : Entry function 'k' uses too much shared data (0x400000 bytes, 0xc000 max)",
              "error: <unknown>:0:0: local memory (4194304) exceeds limit (49152) in function 'k'"}) {
            const Explanation result = refusal({"kernel void k() {}"}, log, true);
            QCOMPARE(result.blame, Blame::Device);
            VERIFY_CONTAINS(result.diagnoses.at(0).summary,
                            "needs 4 MiB of local memory, and this device has 48 KiB");
        }
    }

    void whatOpenClForbidsIsNotOwedBecauseAnotherDeviceTakesIt() {
        const Explanation result =
            refusal({"int g(int);\nint f(int n) { return g(n); }\nint g(int n) { return f(n); }"}, "", true);
        QCOMPARE(result.diagnoses.at(0).id, "recursion"s);
        QCOMPARE(result.blame, Blame::Kernel);
    }

    void onlyASmallProgramProvesAHang() {
        const Device device = cpuDevice();
        const auto blameFor = [&](int statements) {
            KernelSource source{"kernel void k(global int* o) {"};
            for (int i = 0; i < statements; ++i) source.text += "o[0] += o[1];";
            source.text += "}";
            return explainBuild({reportWith({device}), device, source, {.end = BuildEnd::TimedOut}}).blame;
        };
        QCOMPARE(blameFor(10), Blame::Driver);
        QCOMPARE(blameFor(5000), Blame::Device);
    }

    void aShortenedLogKeepsItsFirstErrorOrElseItsEnd() {
        std::string warnings;
        for (int i = 0; i < 500; ++i)
            warnings += "a.cl:1:1: warning: unused\n    1 | printf(\"error: at 1:2:\");\n";
        const std::string kept =
            catalog::shortenedLog(warnings + "a.cl:9:1: error: bad\n" + warnings, 4 * kibi);
        QVERIFY(kept.size() < 5 * kibi);
        QCOMPARE(catalog::errorsIn(kept).at(0).line, std::uint64_t{9});
        QVERIFY(catalog::shortenedLog(warnings + "Cannot find symbol f", 4 * kibi).ends_with("symbol f"));
    }
};

}  // namespace

QTEST_GUILESS_MAIN(KernelReadingTest)
#include "kernel_reading_test.moc"
