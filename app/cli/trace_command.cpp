#include "app/cli/gather.h"
#include "core/analysis/devices/choose_devices.h"
#include "core/base/foreign_text.h"
#include "core/files/bundles.h"
#include "core/formats/export/bundle.h"
#include "core/formats/json/timeline_json.h"
#include "core/os/files.h"

namespace clscope::cli {
namespace {

/// As many as one answer over ssh has room for.
constexpr std::uint64_t mostSpansInTimeline = 100'000;

Result<jobs::TraceProgram> traceJob(const Options& options) {
    const TraceOptions& given = options.trace;
    if (given.program.empty())
        return failure("Name the program after two dashes: clscope-cli trace -- PROGRAM [ARGS]");
    const std::size_t colon = given.capture.find(':');
    const auto launch =
        colon == std::string::npos ? 1 : parseUnsigned(given.capture.substr(colon + 1)).value_or(0);
    if (launch == 0 || colon == 0 || given.capture.empty() != given.folder.empty())
        return failure(
            "--capture takes KERNEL or KERNEL:N, where N counts that kernel's launches from 1, and -o a "
            "folder.");
    const auto takesOutput = [](const std::string& path) {
        return path == "-" || (!path.empty() && os::placeOf(path).isStandardOutput);
    };
    const bool shared =
        takesOutput(given.timeline) ||
        std::ranges::any_of(options.outputs, [&](const auto& each) { return takesOutput(each.second); });
    return jobs::TraceProgram{.command = {.words = given.program},
                              .deadline = options.timeout,
                              .mostSpans = given.timeline.empty() ? mostSpansInReport : mostSpansInTimeline,
                              .kernel = given.capture.substr(0, colon),
                              .launch = launch,
                              .captureFolder = given.folder,
                              .streams = shared ? os::Streams::OutputToError : os::Streams::Kept};
}

/// The program and every file that its arguments name count as inputs.
Result<> checkTraceOutputs(const Options& options) {
    const TraceOptions& given = options.trace;
    if (given.timeline == "-") return failure("--timeline needs a file.");
    std::vector<files::Output> others;
    if (!given.timeline.empty()) others.push_back({.path = given.timeline});
    if (!given.bundle.empty()) others.push_back({.path = given.bundle, .content = files::Content::Bundle});
    Strings inputs;
    for (const std::string& word : given.program) {
        for (const std::string& path : {word, word.substr(word.find('=') + 1)}) {
            if (path != "-" && os::placeOf(path).kind == os::Place::Kind::File) inputs.push_back(path);
        }
    }
    inputs.emplace_back("-");
    return checkOutputs(options, files::Content::Report, inputs, others);
}

Result<> writeBundleOf(const Options& options, const Report& report) {
    if (options.trace.bundle.empty()) return {};
    return files::writeBundle(exporting::bundleFiles(report), options.trace.bundle, options.force)
        .map([](const Strings& kept) {
            for (const std::string& each : kept) say(each);
        });
}

/// One that fails does not cost the others. Returns the errors.
Strings deliverTrace(const Options& options, Report report) {
    Strings errors;
    const auto note = [&](const Result<>& result) {
        if (!result) errors.push_back(result.error());
    };
    const auto devices = analysis::chooseDevices(report, options.devices);
    report = shareable(options, std::move(report));
    if (!options.devices.empty())
        note(devices.map([&](const auto& chosen) { report = analysis::keepDevices(report, chosen); }));
    // The program may have written a file under an output's name.
    const Result<> harmless = checkTraceOutputs(options);
    note(harmless);
    if (harmless && !options.trace.timeline.empty())
        note(os::writeFile(options.trace.timeline, json::writeTimeline(*report.trace)));
    report.trace->keepLongestSpans(mostSpansInReport);
    note(deliver(
        harmless ? options : Options{}, [&](exporting::Form form) { return exporting::render(report, form); },
        present::wholeReport(report, {}), true));
    if (harmless) note(writeBundleOf(options, report));
    return errors;
}

}  // namespace

Result<Exit> trace(const Options& options) {
    const auto job = traceJob(options);
    if (!job) return failure(job.error());
    if (const auto safe = checkTraceOutputs(options); !safe) return failure(safe.error());
    jobs::Site site = siteFor(options);
    site.settings.deadlines = {};
    const auto [traced, error] = jobs::perform(site, {}, *job);
    if (job->streams == os::Streams::OutputToError || !os::writeStandardOutput(traced.output))
        os::writeStandardError(traced.output);
    if (!error.empty()) return failure(error);
    if (!traced.report.trace)
        return failure(
            "Stopped before the other machine had answered. To see where a program there hangs, give "
            "--timeout.");

    Strings errors = deliverTrace(options, traced.report);
    if (!traced.capture.empty())
        say(formatText(
            "\nWrote {0}{1}. It holds the program's source and data, so look before you pass it on.\n"
            "Run it on every device with: clscope-cli run {2}",
            traced.capture, options.ssh ? " on " + *options.ssh : "", shellQuoted(traced.capture)));
    if (!traced.captureError.empty()) errors.push_back(traced.captureError);
    if (!errors.empty()) return failure(join(errors, "\n"));
    return traced.report.trace->failed() || traced.report.countFindings(Severity::Error) > 0
               ? Exit::AnswerIsNo
               : Exit::Done;
}

}  // namespace clscope::cli
