// The judgement behind `run`, without a driver.

#include <QTest>
#include <cmath>
#include <random>

#include "core/analysis/runs/arguments.h"
#include "core/analysis/runs/declarations.h"
#include "core/analysis/runs/difference.h"
#include "core/analysis/runs/reduction.h"
#include "core/analysis/runs/referee_log.h"
#include "core/analysis/runs/sizes.h"
#include "core/analysis/runs/tuning.h"
#include "core/analysis/runs/unset_values.h"
#include "core/scenario/file.h"
#include "core/scenario/headers.h"
#include "tests/core/support/compare.h"
#include "tests/core/support/for_all.h"

using namespace clscope;
using namespace clscope::analysis;
using namespace clscope::scenario;
using namespace clscope::test;

namespace {

const std::string source = R"(
    #define TWICE(x) (2 * helper(x))
    typedef struct { int a; } Box;
    float helper(float x) { return native_sin(x); }
    void unused() { barrier(0); }
    __kernel __attribute__((reqd_work_group_size(8, 1, 1))) void first(const __global unsigned int* restrict a,
        __local float4 b[], unsigned short int c, __write_only image2d_t d, sampler_t e) { a[0] = TWICE(1); }
    kernel void second(global Box* boxes) { unused(); }
    /* kernel void third() {} */)";

Scenario launchOf(Numbers global, Numbers local) {
    return {{Build{.source = source},
             Launch{.kernel = "first", .global = std::move(global), .local = std::move(local)}}};
}

std::uint64_t differing(const Values& right, const Values& actual, Element element = Element::Float) {
    return differenceOf({.name = "v", .type = {element}}, dataOf(right, element), dataOf(actual, element),
                        roundingAllowance(element))
        .count;
}

class RunsTest : public QObject {
    Q_OBJECT

private slots:
    void aSignatureIsReadOrLeftToTheCompiler() {
        const auto kernels = declaredKernels({source});
        QCOMPARE(kernels.size(), 2U);
        Strings parameters;
        for (const Parameter& each : kernels[0].signature.parameters)
            parameters.push_back(describe(each) + " " + each.name);
        QCOMPARE(join(parameters, ", "),
                 "uint* a, local float4* b, ushort c, write_only image2d_t d, sampler_t e");
        QVERIFY(kernels[0].certain && !kernels[1].certain);
        QVERIFY(!declaredKernels({source, "-Dfloat4=double4"})[0].certain);
    }

    void onlyWhatAKernelUsesCountsForIt() {
        const auto uses = [](const char* kernel, std::string_view word) {
            return std::ranges::count(tokensUsedBy(source, kernel), word, &Token::text) > 0;
        };
        QVERIFY(uses("first", "native_sin") && !uses("first", "barrier"));
        QVERIFY(uses("second", "barrier") && uses("second", "typedef") && !uses("second", "native_sin"));
    }

    void damagedSourceIsSurvived() {
        QVERIFY(forAllDamageTo(source, [](const std::string& text) {
            Scenario work = launchOf({8}, {});
            work.program().source = text;
            const auto lineCount = [](const std::string& each) { return std::ranges::count(each, '\n'); };
            return declaredKernels({text}).size() <= text.size() && traitsOf(work).openEnds.size() < 20 &&
                   lineCount(withUsesOfValues(work).program().source) == lineCount(text) + 2;
        }));
    }

    void sizesTakeMacros() {
        const Dictionary<std::string> macros = macrosIn("-DTS=16 -D max=4 -DON");
        QCOMPARE(*parseSizes("1024/TS*2, max", macros), (Numbers{128, 4}));
        QCOMPARE(*parseSizes("64x32", {}), (Numbers{64, 32}));
        for (const char* bad : {"", "0", "1,,2", "1,2,3,4", "10/3", "-1", "N", "4294967296,4294967296"})
            QVERIFY2(!parseSizes(bad, macros), bad);
    }

    void anyValueIsRefusedOrSurvivesSaving() {
        const Dictionary<Blob> files{{"", blobOf("")}};
        const std::vector<Token> tokens;
        for (const Parameter& parameter :
             std::vector<Parameter>{{"v", Passing::Buffer, "float3"},
                                    {"v", Passing::Value, "long2"},
                                    {"v", Passing::Local, "Box", 12},
                                    {"v", Passing::Image, "image2d_t", 0, "read_only"},
                                    {"v", Passing::Sampler, "sampler_t"}}) {
            QVERIFY(forAllTextFrom({"random[", "zeros[", "range[", "local[", "]", "2", "x", ",", "-", "0.5",
                                    " ", "linear", "2]", "2x2]"},
                                   [&](const std::string& text) {
                                       const auto object =
                                           createArgument(parameter, 0, text, {{}, files, tokens});
                                       Scenario work{{Build{.source = "k"}}};
                                       if (!object || !objection(work, *object).empty()) return true;
                                       work.steps.emplace_back(*object);
                                       const auto file = readFile(writeFile(work), {}, Use::Run);
                                       return file && file->cases[0].scenario == work;
                                   }));
        }
    }

    void roundingIsAllowedAndNoMore() {
        const double nan = std::nan("");
        QCOMPARE(differing({1, 1e6, 0, nan, 1e-7, 1}, {1.00001, 1e6 + 1, -0.0, nan, -1e-7, 1}), 0U);
        QCOMPARE(differing({1, 1, 1, 1}, {1.001, nan, HUGE_VAL, 1}), 3U);
        // One huge value must not hide an error in the others.
        QCOMPARE(differing({1e30, 1, 1}, {1e30, 1, 2}), 1U);
        QCOMPARE(differing({1}, {1 + 1e-8}, Element::Double), 1U);
        QCOMPARE(differing({1'000'000}, {1'000'001}, Element::Int), 1U);
    }

    void noiseIsNoGain() {
        std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a test must repeat.
        const auto times = [&](double scale) {
            std::vector<double> all(9);
            for (double& each : all) each = scale * (1 + (static_cast<double>(random() % 1000) / 2000));
            return all;
        };
        int gains = 0;
        for (int trial = 0; trial < 1000; ++trial) gains += gainOf(times(1), times(1)) ? 1 : 0;
        QVERIFY2(gains < 10, qPrintable(QString::number(gains)));
        std::vector<double> quick = times(0.5);
        quick[3] = 100;
        QVERIFY(gainOf(times(1), quick) > 1.5);
        QVERIFY(!gainOf(std::vector(9, 1.0), std::vector(9, 0.99)));
    }

    void theSmallestLaunchIsFound() {
        const auto shows = [](const Scenario& work) {
            return work.onlyLaunch()->global[0] > 700 && work.onlyLaunch()->global[1] > 8;
        };
        QCOMPARE(smallestLaunch(launchOf({4096, 64}, {16, 8}), {.knowsItsGroup = true}, shows)
                     .onlyLaunch()
                     ->global,
                 (Numbers{704, 16}));
        QCOMPARE(smallestLaunch(launchOf({4096, 64}, {16, 8}), {}, shows).onlyLaunch()->global,
                 (Numbers{701, 9}));
    }

    void headersKeepTheirLines() {
        const auto find = [](const std::string& name, const std::string& /*includer*/) {
            return name == "a.h" ? std::optional(Header{name, "#include \"a.h\"\nin_a"}) : std::nullopt;
        };
        const std::string text =
            *withHeaders("/*\n#include \"a.h\"\n*/\n#include \"a.h\"\nin_main\n#include <other.h>", find);
        const Strings all = lines(text);
        const auto origin = [&](const char* line) {
            return originOf(text, std::ranges::find(all, line) - all.begin() + 1);
        };
        QVERIFY(origin("in_a") == std::pair(std::string("a.h"), std::uint64_t{2}));
        QVERIFY(origin("in_main") == std::pair(std::string(), std::uint64_t{5}));
        QCOMPARE(std::ranges::count(all, "in_a"), 1);
        QCOMPARE(all.back(), "#include <other.h>");
    }

    void aDamagedLogAccusesNoMoreThanItSays() {
        const std::string log =
            "\nInvalid write of size 4 at global memory address 0x1000000000100\n\tKernel: k\n\tEntity: "
            "Global(63,0,0) Local(63,0,0) Group(0,0,0)\n"
            "\t  store float 0, float* %p\n\tAt line 3 (column 9) of input.cl:\n\t  out[i + 1] = 0;\n";
        QCOMPARE(readRefereeLog(log).faults.at(0).summary,
                 "Work-item (63,0,0) writes outside its global memory.");
        QVERIFY(forAllDamageTo(log, [](const std::string& text) {
            return contains(text, "Invalid") || readRefereeLog(text).faults.empty();
        }));
    }
};

}  // namespace

QTEST_APPLESS_MAIN(RunsTest)
#include "runs_test.moc"
