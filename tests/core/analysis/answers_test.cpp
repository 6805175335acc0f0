// The answers that are worked out from a report: which device, why a build failed, what a figure means,
// and what may be shared.

#include "core/analysis/devices/choose_devices.h"
#include "core/analysis/devices/naming.h"
#include "core/analysis/findings/findings.h"
#include "core/analysis/findings/interpret.h"
#include "core/analysis/kernels/build_diagnosis.h"
#include "core/analysis/kernels/kernel_text.h"
#include "core/analysis/requirements/requirements.h"
#include "core/base/units.h"
#include "core/catalog/compiler_log.h"
#include "core/catalog/limits.h"
#include "core/formats/json/report_json.h"
#include "core/formats/privacy/privacy.h"
#include "tests/core/support/compare.h"
#include "tests/core/support/for_all.h"
#include "tests/core/support/made_up.h"

using namespace clscope;
using namespace clscope::analysis;
using namespace clscope::test;
using namespace std::string_literals;
using catalog::parseLogLine;

namespace {

/// "match", or why the device was rejected.
std::string answerTo(std::string_view needs, const Device& device, bool verified = false) {
    const Selection selection =
        selectDevices(reportWith({device}), parseRequirements(needs).value(), verified);
    return selection.rejected.empty() ? "match" : selection.rejected[0].why;
}

Explanation explained(const KernelSource& source, const BuildAttempt& attempt = {},
                      const Device& device = cpuDevice(), bool builtElsewhere = false) {
    return explainBuild({reportWith({device, gpuDevice()}), device, source, attempt, builtElsewhere});
}

/// "host_header:2", for each diagnosis and its line.
Strings causes(const Explanation& explanation) {
    Strings all;
    for (const Diagnosis& each : explanation.diagnoses)
        all.push_back(each.line ? formatText("{}:{}", each.id, *each.line) : each.id);
    return all;
}

Strings kernelPieces() {
    return {
        "#",      "include", "<stdio.h>", "\"", "\\",          "/*",        "*/",         "//",
        "\n",     " ",       "(",         ",",  "image2d_t i", "image3d_t", "read_only ", "write_imagef(i",
        "double", "\xFF"};
}

/// Latencies in nanoseconds, at sizes that double from 1 KiB.
std::vector<SeriesPoint> curveOf(const std::vector<double>& nanoseconds) {
    std::vector<SeriesPoint> curve;
    curve.reserve(nanoseconds.size());
    for (const double each : nanoseconds)
        curve.push_back({static_cast<double>(kibi << curve.size()), each * 1e-9});
    return curve;
}

Device h100() {
    Device device = gpuDevice("H100");
    device.properties["CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV"] = std::uint64_t{9};
    device.properties["CL_DEVICE_MAX_COMPUTE_UNITS"] = std::uint64_t{132};
    device.properties["CL_DEVICE_MAX_CLOCK_FREQUENCY"] = std::uint64_t{1980};
    return device;
}

Host adasHost() {
    return {.name = "babbage.example.org", .user = "ada", .home = "/home/ada"};
}

std::string scrubbed(std::string text, const Host& host = adasHost()) {
    const Scrubber scrub(host);
    scrub(text);
    return text;
}

class AnswersTest : public QObject {
    Q_OBJECT

private slots:
    void aDeviceAtEveryBoundMatches() {
        QCOMPARE(
            answerTo("FP64, images,cpu,cl_khr_fp64,opencl>=3,work_group>=1024,memory >= 8 GiB", cpuDevice()),
            "match"s);
    }

    void aRejectionGivesEveryReason() {
        QCOMPARE(
            answerTo("fp16,gpu,opencl>=3.1,memory>=8.5GiB", cpuDevice()),
            "it lacks fp16; it is not a GPU; it has OpenCL 3.0, below 3.1; its memory is 8 GiB, below 8.50 GiB"s);
    }

    void whatIsUnknownIsNeitherGrantedNorDenied() {
        QCOMPARE(answerTo("fp64,units>=1", Device{}),
                 "it is not known whether it has fp64, or what its units is"s);
    }

    void verifyingRejectsAClaimThatDoesNotHold() {
        Device device = cpuDevice();
        device.checks = {
            {.id = "kernel.run", .verdict = Verdict::Works},
            {.id = "image.write_2d", .verdict = Verdict::Crashed},
            {.id = "workgroup.sweep", .verdict = Verdict::Broken, .measured = {{"largest_working", 64}}}};
        QCOMPARE(answerTo("images", device), "match"s);
        QCOMPARE(answerTo("images", device, true), "its image.write_2d check is crashed"s);
        QCOMPARE(answerTo("fp64", device, true), "its fp64.arithmetic check was not run"s);
        QCOMPARE(answerTo("work_group>=256", device, true), "its work_group works only up to 64"s);
    }

    void aCardComesBeforeACpuAndKeepsItsOwnIndexes() {
        Report report = reportWith({cpuDevice()});
        addDriver(report, "beta", {cpuDevice(), gpuDevice("card")});
        report.platforms[1].programIndex = 0;
        const Match best = selectDevices(report, {}, false).matches.at(0);
        QCOMPARE(best.device, "card"s);
        QVERIFY(best.platformIndex == 0U && best.deviceIndex == 1U);
    }

    void aBadRequirementIsQuotedInItsRefusal() {
        for (const char* text :
             {"fp65", "memory>=lots", "memory>=-1", "work_group>=4GiB", "opencl>=1.2.3", "x>=1"}) {
            const auto parsed = parseRequirements("fp64,"s + text);
            QVERIFY2(!parsed && contains(parsed.error(), text), text);
        }
    }

    void anyListIsRefusedOrCanBeApplied() {
        const Strings pieces{"fp64,", "memory>=",    "opencl>=", "cl_", ">=", ",",
                             "1",     "99999999999", ".",        "GiB", " "};
        QVERIFY(forAllTextFrom(pieces, [](const std::string& list) {
            const auto parsed = parseRequirements(list);
            return parsed ? !answerTo(list, cpuDevice()).empty() : contains(parsed.error(), "requirement");
        }));
    }

    void aDeviceIsChosenByIndexOrByPartOfAName() {
        Report report = reportWith({cpuDevice("Xeon 1")});
        addDriver(report, "beta", {gpuDevice("RTX 4090")});
        for (const char* selector : {"1", "4090", "rtx", "LIBBETA"})
            QVERIFY2(chooseDevices(report, {selector}) == std::vector<std::size_t>{1}, selector);
        VERIFY_CONTAINS(chooseDevices(report, {"2"}).error(), "[1] RTX 4090");
    }

    void leavingDevicesOutRenumbersTheFindingsThatStay() {
        Report report = reportWith({cpuDevice(), gpuDevice()});
        report.findings = {
            {.id = "about.cpu", .device = 0}, {.id = "about.gpu", .device = 1}, {.id = "about.all"}};
        const Report kept = keepDevices(report, {1});
        QCOMPARE(headlines(kept.findings), (Strings{"note about.gpu", "note about.all"}));
        QVERIFY(kept.findings[0].device == 0U && !kept.enumerated);
    }

    void labelsAreShortAndTellTwinsApart() {
        const Device llvmpipe = cpuDevice("llvmpipe (LLVM 15.0.6, 256 bits)");
        QCOMPARE(
            deviceLabels(reportWith({cpuDevice("pthread-skylake-Intel(R) Xeon(R)"), llvmpipe, llvmpipe})),
            (Strings{"Intel Xeon (alpha)", "llvmpipe (alpha) #1", "llvmpipe (alpha) #2"}));
    }

    void tokensOfAnyTextKnowTheirPlace() {
        QVERIFY(forAllTextFrom(kernelPieces(), [](const std::string& source) {
            return std::ranges::all_of(tokenise(source), [&](const Token& token) {
                const std::string before = source.substr(0, token.offset);
                return !token.text.empty() && source.substr(token.offset).starts_with(token.text) &&
                       std::cmp_equal(token.line, 1 + std::ranges::count(before, '\n'));
            });
        }));
    }

    void logLinesOfSeveralCompilersGiveTheirLine() {
        for (const char* line :
             {"<kernel>:12:3: error: bad thing", "error: /cache/a1.cl:12:3: bad thing",
              R"("C:\a.cl", line 12: error: bad thing)", "input.cl:12:3: fatal error: bad thing"}) {
            const auto message = parseLogLine(line);
            QVERIFY2(message && message->line == 12 && message->isError && message->text == "bad thing",
                     line);
        }
        QVERIFY(!parseLogLine("1 error generated."));
        QVERIFY(!parseLogLine("a.cl:3:1: warning: unused").value().isError);
    }

    void aWarningThatMentionsAnErrorIsStillAWarning() {
        const BuildAttempt attempt{
            .log = "a.cl:1:5: warning: unused variable 'error'\na.cl:2:1: error: expected ';'\n"};
        QCOMPARE(causes(explained({"int error;\nint"}, attempt)), Strings{"compile_error:2"});
    }

    void theUsualMistakesAreFoundAndMendedWithoutALog() {
        const Explanation result =
            explained({"#include <CL/cl.h>\nkernel void k(image2d_t a, __read_only image2d_t b) {\n"
                       "write_imagef(a, p, v); write_imagei(b, p, v); }"});
        QCOMPARE(causes(result),
                 (Strings{"host_header:1", "image_access_qualifier:2", "image_access_qualifier:2"}));
        QCOMPARE(result.blame, Blame::Kernel);
        QCOMPARE(result.mended.text,
                 "\nkernel void k(write_only image2d_t a, write_only image2d_t b) {\n"
                 "write_imagef(a, p, v); write_imagei(b, p, v); }"s);
    }

    void anImageThatIsAlsoReadIsNotMendedBlindly() {
        const KernelSource source{"kernel void k(image2d_t a) { write_imagef(a, p, read_imagef(a, p)); }"};
        QVERIFY(explained(source).mended == source);
        VERIFY_CONTAINS(explained(source).diagnoses.at(0).fix, "two images");
    }

    void commentsStringsAndOtherKernelsImagesRaiseNoAlarm() {
        QCOMPARE(causes(explained(
                     {"// #include <stdio.h>\n"
                      "kernel void r(image2d_t a) { /* write_imagef(a, */ printf(\"write_imagef(a\"); }\n"
                      "kernel void w(write_only image2d_t a) { write_imagef(a, p, v); }"})),
                 Strings{"unexplained"});
    }

    void aMissingFeatureIsTheDevicesLimitAndAnotherDeviceIsOffered() {
        Device device = cpuDevice();
        device.properties["CL_DEVICE_EXTENSIONS"] = Strings{};
        const Explanation result = explained({"int doubled;\ndouble4 x;"}, {}, device);
        QCOMPARE(causes(result), Strings{"fp64_unsupported:2"});
        QCOMPARE(result.blame, Blame::Device);
        VERIFY_CONTAINS(result.diagnoses[0].fix, "Some GPU");
    }

    void aLanguageThatIsNotOfferedIsSteppedDown() {
        const Explanation result = explained({"kernel void k() {}", "-w -cl-std=CL2.0"});
        QCOMPARE(causes(result), Strings{"language_unsupported"});
        QCOMPARE(result.mended.options, "-w -cl-std=CL1.2"s);
    }

    void aCrashOrASilentRefusalOfAGoodKernelIsTheDriversFault() {
        const Explanation crash =
            explained({"#include <stdio.h>"}, {.end = BuildEnd::Crashed, .error = "it crashed"});
        QCOMPARE(causes(crash), (Strings{"compiler_crashed", "host_header:1"}));
        QCOMPARE(crash.blame, Blame::Driver);
        QCOMPARE(explained({"kernel void k() {}"}, {}, cpuDevice(), true).blame, Blame::Driver);
    }

    void anyFailedBuildGetsADiagnosisWithAFix() {
        QVERIFY(forAllTextFrom(kernelPieces(), [](const std::string& source) {
            const auto diagnoses = explained({source}).diagnoses;
            return !diagnoses.empty() &&
                   std::ranges::none_of(diagnoses, [](const Diagnosis& each) { return each.fix.empty(); });
        }));
    }

    void cacheLevelsAreThePlateausOfTheLatencyCurve() {
        const auto levels = memoryLevels(curveOf({1, 1, 1.1, 2.2, 5, 5, 5.2, 7.5, 7.6, 30, 90, 95}));
        QCOMPARE(levels.size(), 3U);
        QCOMPARE(levels[0].upToBytes, 4096.0);
        QCOMPARE(levels[1].upToBytes, 262144.0);
        QCOMPARE(levels[1].seconds, 5e-9);
    }

    void aFlatCurveIsOneLevelEvenWithASpike() {
        QCOMPARE(memoryLevels(curveOf({5, 5, 5, 40, 5, 5})).size(), 1U);
        QVERIFY(memoryLevels({}).empty());
    }

    void aLimitIsGivenOnlyWhereItIsKnownAndNotExceeded() {
        const Report report = reportWith({h100()});
        BenchmarkResult result{.id = "compute.fp64", .value = 33e12};
        interpret(report, h100(), result);
        QCOMPARE(formatQuantity(result.limit.value().value, "FLOP/s"), "33.5 TFLOP/s"s);

        result.value = 36e12;
        interpret(report, h100(), result);
        QVERIFY(!result.limit && result.notes.size() == 1);
        QVERIFY(!catalog::limitOf(cpuDevice(), "compute.fp64"));
    }

    void aMeasuredClockRaisesTheLimit() {
        BenchmarkResult result{
            .id = "compute.fp64", .value = 33.64e12, .parameters = {{"clock_mhz", "1995"}}};
        interpret(reportWith({h100()}), h100(), result);
        QCOMPARE(formatQuantity(result.limit.value().value, "FLOP/s"), "33.7 TFLOP/s"s);
        VERIFY_CONTAINS(result.limit->derivation, "1,995 MHz, as measured");
    }

    void namesGoOnlyWhereTheyStandAlone() {
        QCOMPARE(scrubbed("/home/ada/sdk /scratch/ada ada@babbage.example.org babbage:"),
                 "~/sdk /scratch/USER USER@HOST HOST:"s);
        QCOMPARE(scrubbed("/home/adam/adapter"), "/home/adam/adapter"s);
    }

    void aNameThatIsAlsoAWordCostsNoWord() {
        QCOMPARE(scrubbed("libpocl.so for nvidia", {.name = "nvidia", .user = "root", .home = "/"}),
                 "libpocl.so for nvidia"s);
        std::string sentence = "It will not open /srv/will/a.so";
        Scrubber({.user = "will"}).inProse(sentence);
        QCOMPARE(sentence, "It will not open /srv/USER/a.so"s);
    }

    void anAnonymisedReportIdentifiesNobodyAnywhere() {
        const std::string leak =
            "/home/ada/x /srv/ada/y ada@babbage GPU-12345678-90ab-cdef-1234-567890abcdef";
        Device device = cpuDevice(leak);
        device.properties["CL_DEVICE_UUID"] = "12345678"s;
        device.unanswered["CL_DEVICE_VENDOR"] = leak;
        device.checks = {{.id = "kernel.run",
                          .verdict = Verdict::Broken,
                          .detail = leak,
                          .cases = {{.detail = leak}},
                          .failures = {{.what = leak}},
                          .buildLog = leak,
                          .driverOutput = leak}};
        device.benchmarks = {
            {.state = BenchmarkState::Invalid, .detail = leak, .notes = {{.subject = leak}}}};
        Report report = reportWith({device});
        report.host = adasHost();
        report.environment = {{"CUDA_VISIBLE_DEVICES", leak}};
        report.loader = Loader{.path = leak, .detail = leak, .vendorsFolder = leak};
        report.drivers[0] = {.registeredBy = leak,
                             .library = leak,
                             .detail = leak,
                             .path = leak,
                             .missingDependencies = {leak},
                             .incidents = {{.output = leak}}};
        report.trials = {{.loader = leak, .detail = leak, .platforms = {{leak, leak, {leak}}}}};
        report.installation = Installation{.headers = {{leak}},
                                           .otherLoaders = {*report.loader},
                                           .linkLibrary = leak,
                                           .nodes = {{.group = "ada", .denied = true}},
                                           .unwritableCache = leak};
        report.findings = findings(report);

        const Report clean = anonymised(report);
        for (const std::string& line : lines(json::writeReport(clean)))
            QVERIFY2(!contains(line, "ada") && !contains(line, "babbage") && !contains(line, "12345678"),
                     line.c_str());
        QCOMPARE(headlines(clean.findings), headlines(report.findings));
        QVERIFY(anonymised(clean) == clean);
    }
};

}  // namespace

QTEST_GUILESS_MAIN(AnswersTest)
#include "answers_test.moc"
