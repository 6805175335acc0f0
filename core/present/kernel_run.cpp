#include "core/present/kernel_run.h"

#include "core/analysis/runs/tuning.h"
#include "core/base/units.h"
#include "core/present/cells.h"
#include "core/present/charts.h"
#include "core/scenario/scenario.h"

namespace clscope::present {
namespace {

Cell partyCell(RunVerdict verdict) {
    switch (verdict) {
    case RunVerdict::KernelFault: return toned("the kernel's fault", Tone::Bad);
    case RunVerdict::DriverFault: return toned("the driver's fault", Tone::Bad);
    case RunVerdict::DeviceLimit: return toned("a device's limit", Tone::Warn);
    case RunVerdict::Undecided: return toned("undecided", Tone::Warn);
    case RunVerdict::Agree: break;
    }
    return toned("no fault", Tone::Good);
}

Cell stateCell(RunState state) {
    switch (state) {
    case RunState::Ran: return toned("ran", Tone::Good);
    case RunState::NotBuilt: return toned("not built", Tone::Warn);
    case RunState::CannotLaunch: return toned("cannot launch", Tone::Warn);
    case RunState::Failed: return toned("failed", Tone::Bad);
    case RunState::Crashed: return toned("crashed", Tone::Bad);
    case RunState::TimedOut: return toned("timed out", Tone::Bad);
    case RunState::Skipped: break;
    }
    return toned("skipped", Tone::Muted);
}

Cell resultCell(const KernelRun& all, const DeviceRun& run) {
    if (run.state != RunState::Ran || !run.agrees) return stateCell(run.state);
    if (!*run.agrees) return toned(run.proof ? "wrong" : "differs", run.proof ? Tone::Bad : Tone::Warn);
    const bool alone = std::ranges::count(all.runs, true, &DeviceRun::agrees) == 1;
    // Devices can agree on what a faulty kernel gives.
    return toned(alone ? "ran" : "agrees", all.verdict == RunVerdict::KernelFault ? Tone::Muted : Tone::Good);
}

std::string countText(const Disagreement& difference) {
    return formatText(
        "{} of {} of {} differ{} from {}'s{}.", formatCount(difference.count),
        counted(difference.total, "value"), difference.argument, difference.count == 1 ? "s" : "",
        difference.against,
        difference.ulps ? formatText(", by up to {} ULPs", formatFigure(*difference.ulps)) : "");
}

/// Diagnoses of one fault in several lines make one notice.
Document noticesOf(const KernelRun& run) {
    std::vector<Notice> notices;
    for (const RunDiagnosis& each : run.diagnoses) {
        std::string text = each.summary;
        if (each.line)
            text.insert(0, each.file.empty() ? formatText("Line {}: ", *each.line)
                                             : formatText("{}, line {}: ", each.file, *each.line));
        if (!notices.empty() && notices.back().id == each.id && notices.back().fix == each.fix) {
            Notice& open = notices.back();
            if (text != open.summary && !contains(open.evidence, text))
                open.evidence += (open.evidence.empty() ? "" : "\n") + text;
        } else {
            notices.push_back(
                {.severity = partyCell(each.verdict), .id = each.id, .summary = text, .fix = each.fix});
        }
    }
    return {notices.begin(), notices.end()};
}

Table deviceRows(const KernelRun& run) {
    Table table{.corner = "Device", .columns = {{"Result"}, {"Time"}}};
    for (const DeviceRun& each : run.runs)
        table.rows.push_back(
            {.key = each.label,
             .label = each.label,
             .cells = {resultCell(run, each), {each.seconds ? formatQuantity(*each.seconds, "s") : ""}}});
    return table;
}

Facts remarksOn(const KernelRun& run) {
    Facts facts;
    for (const DeviceRun& each : run.runs) {
        if (!each.detail.empty()) facts.items.emplace_back(each.label, each.detail);
    }
    return facts;
}

void addDifferences(const DeviceRun& run, Document& document) {
    if (!run.differences.empty()) document.emplace_back(Heading{"How " + run.label + " differs"});
    for (const Disagreement& each : run.differences) {
        Table first{.corner = "Value", .columns = {{each.against}, {run.label}}};
        for (const Mismatch& value : each.first)
            first.rows.push_back(
                {.key = value.where, .label = value.where, .cells = {{value.expected}, {value.actual}}});
        appendAll(document, {paragraph(countText(each)), first});
        if (each.pictures) document.emplace_back(*each.pictures);
    }
}

std::string tuningText(const DeviceRun& run) {
    if (!run.best) return "No variant gave the right output.";
    const std::string best = formatText("{}, at {}", analysis::describe(run.best->variant),
                                        formatQuantity(run.best->seconds.value_or(0), "s"));
    if (!run.gain || !run.baseline) return formatText("Nothing is measurably quicker than {}.", best);
    return formatText("The best is {}: {} times as quick as {}.", best, formatFigure(*run.gain),
                      analysis::describe(run.baseline->variant));
}

Cell variantCell(const DeviceRun& run, const VariantRun& each) {
    Cell cell = each.state == RunState::Ran ? toned("wrong", Tone::Bad) : stateCell(each.state);
    if (each.seconds) cell = {formatQuantity(*each.seconds, "s")};
    if (run.gain && run.best && each.variant == run.best->variant) cell = {cell.text, Tone::Good, "★"};
    cell.tip = each.detail;
    return cell;
}

/// Times against the size of a work-group, where that alone varies along one dimension.
std::optional<Chart> tuningCurves(const KernelRun& run, const std::vector<Column>& columns) {
    Chart chart{.title = "Time by work-group size",
                .caption = "Only variants whose output was right. Less is better.",
                .x = {"Work-items in a group"},
                .y = {"Time"}};
    for (const DeviceRun& device : run.runs) {
        Curve curve{.name = columns.at(device.device)};
        for (const VariantRun& each : device.variants) {
            const Numbers& local = each.variant.local;
            if (!each.seconds || local.empty()) continue;
            const auto items = static_cast<double>(scenario::Launch{.local = local}.groupSize());
            if (std::ranges::count(curve.dots, items, &Dot::x) > 0) return std::nullopt;
            curve.dots.push_back(
                {.x = items,
                 .y = *each.seconds,
                 .tip = formatText("{}\n{}: {}", device.label, analysis::describe(each.variant),
                                   formatQuantity(*each.seconds, "s")),
                 .marked = device.gain && device.best && each.variant == device.best->variant});
        }
        std::ranges::sort(curve.dots, {}, &Dot::x);
        if (curve.dots.size() > 1) chart.curves.push_back(curve);
    }
    return chart.curves.empty() ? std::nullopt : std::optional(placed(chart, 2, "", "s", true));
}

/// Variants by devices. The tone of a cell says how near it is to that device's quickest.
Table tuningTable(const KernelRun& run, const std::vector<Column>& columns) {
    Table table{.corner = "Variant"};
    for (const DeviceRun& device : run.runs) {
        if (device.variants.empty()) continue;
        table.columns.push_back(columns.at(device.device));
        for (const VariantRun& each : device.variants) {
            const std::string label = capitalised(analysis::describe(each.variant));
            auto row = std::ranges::find(table.rows, label, &Row::label);
            if (row == table.rows.end()) row = table.rows.insert(row, {.key = label, .label = label});
            row->cells.resize(table.columns.size());
            Cell& cell = row->cells.back() = variantCell(device, each);
            if (each.seconds && device.best && cell.mark.empty() &&
                *each.seconds > 2 * device.best->seconds.value_or(0))
                cell.tone = Tone::Muted;
        }
    }
    for (Row& row : table.rows) row.cells.resize(table.columns.size());
    return table;
}

}  // namespace

Cell headline(const KernelRun& run) {
    return run.complete || run.verdict == RunVerdict::KernelFault
               ? toned(run.summary, partyCell(run.verdict).tone)
               : Cell{run.summary, Tone::Muted};
}

Document runResult(const KernelRun& run, const Report& machine) {
    Document document = noticesOf(run);
    document.emplace_back(deviceRows(run));
    if (const Facts remarks = remarksOn(run); !remarks.items.empty()) document.emplace_back(remarks);
    Strings notes = run.notes;
    if (!run.covered.empty()) notes.insert(notes.begin(), run.covered);
    for (const std::string& note : notes) document.emplace_back(paragraph(note, Tone::Muted));
    for (const DeviceRun& each : run.runs) addDifferences(each, document);

    Facts tuned;
    for (const DeviceRun& each : run.runs) {
        if (!each.variants.empty()) tuned.items.emplace_back(each.label, tuningText(each));
    }
    if (!tuned.items.empty()) {
        const std::vector<Column> columns = deviceColumns(machine);
        appendAll(document, {Heading{"Tuning"}, tuned});
        if (const auto curves = tuningCurves(run, columns)) document.emplace_back(*curves);
        document.emplace_back(tuningTable(run, columns));
    }
    if (const auto spoke = std::ranges::find_if_not(run.runs, &std::string::empty, &DeviceRun::printed);
        spoke != run.runs.end())
        appendAll(document, {Heading{"What it printed on " + spoke->label}, Code{spoke->printed}});
    if (const auto logged = std::ranges::find_if_not(run.runs, &std::string::empty, &DeviceRun::log);
        logged != run.runs.end())
        appendAll(document, {Heading{"The log of " + logged->label}, Code{logged->log}});
    return document;
}

}  // namespace clscope::present
