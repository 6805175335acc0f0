#include "core/present/tuning.h"

#include "core/analysis/runs/tuning.h"
#include "core/base/units.h"
#include "core/present/cells.h"
#include "core/present/charts.h"
#include "core/scenario/scenario.h"

namespace clscope::present {
namespace {

std::string timeText(const VariantRun& run) {
    return formatQuantity(run.seconds.value_or(0), "s");
}

std::string tuningText(const DeviceRun& run) {
    if (!run.best) return "No variant gave the right output.";
    const std::string best =
        formatText("{}, at {}", analysis::describe(run.best->variant), timeText(*run.best));
    if (!run.gain || !run.baseline) return formatText("Nothing is measurably quicker than {}.", best);
    return formatText("The best is {}: {} times as quick as {}.", best, formatFigure(*run.gain),
                      analysis::describe(run.baseline->variant));
}

bool isBest(const DeviceRun& run, const VariantRun& each) {
    return run.gain && run.best && each.variant == run.best->variant;
}

Cell variantCell(const DeviceRun& run, const VariantRun& each) {
    Cell cell = each.state == RunState::Ran ? toned("wrong", Tone::Bad) : stateCell(each.state);
    if (each.seconds) cell = {.text = timeText(each), .mark = isBest(run, each) ? "★" : ""};
    if (each.seconds > 0.0 && run.best)
        cell.heat = std::min(1.0, run.best->seconds.value_or(0) / *each.seconds);
    cell.tip = std::string(trimmed(capitalised(analysis::describe(each.variant)) + "\n" + each.detail));
    return cell;
}

/// Something that the variants of one device differ in.
struct Knob {
    std::string name;
    /// Empty for a variant that leaves it to the driver.
    std::function<std::string(const Variant&)> of;
    Strings values;
};

/// A size of the work-group is one only where it does not follow from the macros.
std::vector<Knob> knobsOf(const DeviceRun& run) {
    std::vector<Knob> knobs;
    for (const auto& entry : run.variants.front().variant.macros) {
        knobs.push_back({entry.first, [name = entry.first](const Variant& variant) {
                             return variant.macros.contains(name) ? variant.macros.at(name) : "";
                         }});
    }
    const auto sameMacros = [](const VariantRun& one, const VariantRun& other) {
        return one.variant.macros == other.variant.macros;
    };
    const bool tunesLocal = std::ranges::adjacent_find(run.variants, sameMacros) != run.variants.end();
    for (std::size_t side = 0; tunesLocal && side < 3; ++side) {
        knobs.push_back({std::array{"width", "height", "depth"}.at(side), [side](const Variant& variant) {
                             return side < variant.local.size() ? formatText("{}", variant.local[side]) : "";
                         }});
    }
    for (Knob& knob : knobs) {
        for (const VariantRun& each : run.variants) appendOnce(knob.values, knob.of(each.variant));
        std::erase(knob.values, "");
        std::ranges::stable_sort(knob.values, {}, [](const std::string& value) { return parseReal(value); });
    }
    std::erase_if(knobs, [](const Knob& knob) { return knob.values.size() < 2; });
    return knobs;
}

/// Time against the one number that is tuned.
std::optional<Chart> tuningCurves(const std::vector<const DeviceRun*>& tuned,
                                  const std::vector<Column>& columns) {
    Chart chart{.caption = "Only variants whose output was right. Less is better.", .y = {"Time"}};
    for (const DeviceRun* device : tuned) {
        const std::vector<Knob> knobs = knobsOf(*device);
        if (knobs.size() != 1) continue;
        const bool isMacro = device->variants.front().variant.macros.contains(knobs[0].name);
        chart.x.title = isMacro ? knobs[0].name : "Work-group " + knobs[0].name;
        chart.title = "Time by " + (isMacro ? knobs[0].name : lowerCase(chart.x.title));
        Curve curve{.name = columns.at(device->device)};
        for (const VariantRun& each : device->variants) {
            const double value = parseReal(knobs[0].of(each.variant)).value_or(0);
            if (each.seconds > 0.0 && value > 0)
                curve.dots.push_back({.x = value,
                                      .y = *each.seconds,
                                      .tip = formatText("{}\n{}: {}", device->label,
                                                        analysis::describe(each.variant), timeText(each)),
                                      .marked = isBest(*device, each)});
        }
        std::ranges::sort(curve.dots, {}, &Dot::x);
        if (curve.dots.size() > 1) chart.curves.push_back(curve);
    }
    return chart.curves.empty() ? std::nullopt : std::optional(placed(chart, 2, "", "s", false));
}

/// The knob with fewer values goes across.
Table knobByKnob(const DeviceRun& run, std::vector<Knob> knobs) {
    std::ranges::stable_sort(knobs, {}, [](const Knob& knob) { return knob.values.size(); });
    const Knob& across = knobs[0];
    const Knob& down = knobs[1];
    Table table{.corner = formatText("{} ↓ {} →", down.name, across.name)};
    for (const std::string& value : across.values) table.columns.push_back({value});
    for (const std::string& value : down.values) {
        Row& row = table.rows.emplace_back(Row{.key = value, .label = value});
        for (const std::string& other : across.values) {
            const auto found = std::ranges::find_if(run.variants, [&](const VariantRun& each) {
                return down.of(each.variant) == value && across.of(each.variant) == other;
            });
            row.cells.push_back(found == run.variants.end() ? Cell{} : variantCell(run, *found));
        }
    }
    return table;
}

Table variantByDevice(const std::vector<const DeviceRun*>& tuned, const std::vector<Column>& columns) {
    Table table{.corner = "Variant"};
    for (const DeviceRun* device : tuned) {
        table.columns.push_back(columns.at(device->device));
        for (const VariantRun& each : device->variants) {
            const std::string label = capitalised(analysis::describe(each.variant));
            auto row = std::ranges::find(table.rows, label, &Row::label);
            if (row == table.rows.end()) row = table.rows.insert(row, {.key = label, .label = label});
            row->cells.resize(table.columns.size());
            row->cells.back() = variantCell(*device, each);
        }
    }
    for (Row& row : table.rows) row.cells.resize(table.columns.size());
    return table;
}

}  // namespace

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

Document tuningResult(const KernelRun& run, const std::vector<Column>& columns) {
    std::vector<const DeviceRun*> tuned;
    Facts bests;
    for (const DeviceRun& each : run.runs) {
        if (each.variants.empty()) continue;
        tuned.push_back(&each);
        bests.items.emplace_back(each.label, tuningText(each));
    }
    if (tuned.empty()) return {};
    Document document{Heading{"Tuning"}, bests};
    if (const auto curves = tuningCurves(tuned, columns)) document.emplace_back(*curves);
    std::vector<const DeviceRun*> listed;
    for (const DeviceRun* each : tuned) {
        const std::vector<Knob> knobs = knobsOf(*each);
        if (knobs.size() == 2) {
            appendAll(document, {Heading{"Times on " + each->label}, knobByKnob(*each, knobs)});
        } else {
            listed.push_back(each);
        }
    }
    if (!listed.empty()) document.emplace_back(variantByDevice(listed, columns));
    document.emplace_back(
        paragraph("A stronger shade is nearer to that device's best. ★ marks a gain that is more than noise.",
                  Tone::Muted));
    return document;
}

}  // namespace clscope::present
