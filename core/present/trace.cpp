#include "core/present/trace.h"

#include <cmath>

#include "core/base/foreign_text.h"
#include "core/base/units.h"
#include "core/present/cells.h"

namespace clscope::present {
namespace {

constexpr std::size_t mostKernelRows = 100;

std::string durationText(double seconds) {
    return seconds > 0 ? formatQuantity(seconds, "s") : "0 s";
}

Cell durationCell(std::optional<double> seconds, bool estimated) {
    if (!seconds)
        return {"not timed", Tone::Muted, "", "The device's timer gave no time that can be believed."};
    return {.text = (estimated ? "about " : "") + durationText(*seconds),
            .tip = estimated ? "Worked out from the launches that were timed." : ""};
}

Cell shareCell(std::optional<double> seconds, const Trace& trace) {
    if (!seconds || trace.seconds <= 0) return {};
    return {formatText("{:.1f} %", 100 * *seconds / trace.seconds)};
}

Table kernelTable(const Trace& trace) {
    Table table{.corner = "Kernel", .columns = {{"Launches"}, {"Time"}, {"Each"}, {"Of the run"}}};
    const bool oneDevice = std::ranges::all_of(trace.kernels, [&](const TracedKernel& each) {
        return each.devices == trace.kernels.front().devices;
    });
    if (!oneDevice) table.columns.push_back({"Device"});
    for (const TracedKernel& each : trace.kernels) {
        if (table.rows.size() == mostKernelRows) break;
        const auto mean = each.seconds && each.launches > 0
                              ? std::optional(*each.seconds / static_cast<double>(each.launches))
                              : std::nullopt;
        Row& row =
            table.rows.emplace_back(Row{.label = each.name,
                                        .cells = {{formatCount(each.launches)},
                                                  durationCell(each.seconds, each.timed < each.launches),
                                                  mean ? durationCell(mean, false) : Cell{},
                                                  shareCell(each.seconds, trace)}});
        if (!oneDevice) row.cells.push_back({join(each.devices, ", ")});
    }
    return table;
}

Table timeTable(const Trace& trace) {
    Table table{.corner = "Spent on", .columns = {{"Time"}, {"Of the run"}}};
    const auto add = [&](const char* label, std::optional<double> seconds, bool estimated = false) {
        if (seconds == 0.0) return;
        table.rows.push_back(
            {.label = label, .cells = {durationCell(seconds, estimated), shareCell(seconds, trace)}});
    };
    add("Kernels, on the device", trace.time.kernels,
        std::ranges::any_of(trace.kernels,
                            [](const TracedKernel& each) { return each.timed < each.launches; }));
    add("Transfers, on the device", trace.time.transfers);
    add("Building", trace.time.builds);
    add("Waiting for the device", trace.time.waiting);
    add("Other OpenCL calls", trace.time.otherCalls);
    return table;
}

}  // namespace

Cell traceHeadline(const Report& report) {
    const Trace& trace = *report.trace;
    const std::string program =
        trace.command.words.empty() ? "The program" : fileName(trace.command.words.front());
    std::string ending =
        trace.exitStatus == 0 ? "ended" : formatText("ended with status {}", trace.exitStatus);
    if (!trace.signal.empty()) ending = "ended with " + trace.signal;
    if (trace.stopped) ending = "was stopped";
    const std::string text =
        formatText("{} {} after {} and {} OpenCL call{}.", program, ending, durationText(trace.seconds),
                   trace.calls == 0 ? "no" : formatCount(trace.calls), trace.calls <= 1 ? "" : "s");
    if (const std::size_t errors = report.countFindings(Severity::Error))
        return toned(formatText("{} {}.", text, counted(errors, "error")), Tone::Bad);
    if (const std::size_t warnings = report.countFindings(Severity::Warning))
        return toned(formatText("{} {}.", text, counted(warnings, "warning")), Tone::Warn);
    return toned(text + " No mistake was seen.", Tone::Good);
}

std::string commandText(const ProgramCommand& command) {
    Strings words;
    for (const auto& [name, value] : command.variables) words.push_back(name + "=" + shellQuoted(value));
    for (const std::string& word : command.words) words.push_back(shellQuoted(word));
    return join(words, " ");
}

Document traceDetails(const Trace& trace) {
    Document document;
    if (!trace.spans.empty())
        document.emplace_back(Timeline{
            .caption =
                trace.spansLeftOut == 0
                    ? "The commands that were timed, and the calls that took 50 µs or more."
                    : formatText("The {} longest of {} commands and calls.", formatCount(trace.spans.size()),
                                 formatCount(trace.spans.size() + trace.spansLeftOut)),
            .seconds = std::max(trace.seconds, 1e-6),
            .lanes = trace.lanes,
            .spans = trace.spans});
    if (!trace.kernels.empty()) appendAll(document, {Heading{"Kernels"}, kernelTable(trace)});
    if (trace.kernels.size() > mostKernelRows)
        document.emplace_back(paragraph(
            formatText("The JSON has {} more.", trace.kernels.size() - mostKernelRows), Tone::Muted));
    if (trace.calls > 0)
        appendAll(
            document,
            {Heading{"Where the time went"}, timeTable(trace),
             paragraph("These overlap: a thread waits while the device works, and threads and queues add up.",
                       Tone::Muted)});
    Strings devices;
    for (const TracedKernel& kernel : trace.kernels) {
        for (const std::string& device : kernel.devices) appendOnce(devices, device);
    }
    Facts facts{{{"Command", commandText(trace.command)},
                 {"Folder", trace.command.folder},
                 {"Kernels ran on", join(devices, ", ")},
                 {"Processes", trace.processes > 1 ? formatCount(trace.processes) : ""}}};
    std::erase_if(facts.items, [](const auto& item) { return item.second.empty(); });
    appendAll(document, {Heading{"What was run"}, facts});
    return document;
}

Cell activityCell(Activity activity) {
    constexpr std::array labels{"Kernel", "Transfer", "Build", "Wait", "Other call"};
    constexpr std::array tones{Tone::Info, Tone::Good, Tone::Warn, Tone::Muted, Tone::Plain};
    return {labels.at(static_cast<std::size_t>(activity)), tones.at(static_cast<std::size_t>(activity))};
}

std::string describe(const Span& span) {
    return formatText("{}{}: {}, at {}", span.name,
                      span.launch > 0 ? ", launch " + formatCount(span.launch) : "",
                      durationText(span.seconds), durationText(span.start));
}

std::vector<Tick> timeTicks(double from, double to) {
    const double width = std::clamp(to - from, 1e-9, 1e9);
    double step = std::pow(10, std::floor(std::log10(width / 6)));
    for (const double factor : {2.0, 2.5, 2.0}) step *= width / step > 6 ? factor : 1;
    const Scale scale = scaleFor(std::clamp(to, 1e-9, 1e9), "s");
    const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step / scale.factor) - 1e-6)));
    std::vector<Tick> ticks;
    const double first = std::ceil(from / step);
    for (int i = 0; i < 8 && (first + i) * step <= from + width; ++i) {
        const double time = (first + i) * step;
        ticks.push_back(
            {(time - from) / width, formatText("{:.{}f} {}", time / scale.factor, decimals, scale.unit)});
    }
    return ticks;
}

}  // namespace clscope::present
