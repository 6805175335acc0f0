#include "core/present/checks.h"

#include "core/present/cells.h"
#include "core/scenario/tasks.h"

namespace clscope::present {
namespace {

Cell caseCell(const CheckCase& part) {
    Cell cell = verdictCell(part.verdict);
    cell.tip = part.detail;
    return cell;
}

/// Channel orders by channel types. A wrong format's cell names its wrong channels.
Table formatGrid(const std::vector<CheckCase>& cases) {
    Strings orders;
    Strings types;
    for (const CheckCase& part : cases) {
        const Strings words = split(part.name, " ");
        if (words.size() != 2) continue;
        appendOnce(orders, words[0]);
        appendOnce(types, words[1]);
    }
    Table grid{.corner = "Type"};
    for (const std::string& order : orders) grid.columns.push_back({.label = replaced(order, "CL_", "")});
    for (const std::string& type : types) {
        Row& row = grid.rows.emplace_back(Row{.key = type, .label = replaced(type, "CL_", "")});
        for (const std::string& order : orders) {
            const auto part = std::ranges::find(cases, formatText("{} {}", order, type), &CheckCase::name);
            Cell& cell = row.cells.emplace_back(part == cases.end() ? Cell{} : caseCell(*part));
            if (part != cases.end() && !part->brief.empty()) cell.text = part->brief;
            if (cell.tone == Tone::Good) cell.text = "ok";
        }
    }
    return grid;
}

Table caseTable(const std::vector<CheckCase>& cases) {
    const bool details =
        std::ranges::any_of(cases, [](const CheckCase& part) { return !part.detail.empty(); });
    Table table{.corner = "Case", .columns = {{"Verdict"}}};
    if (details) table.columns.push_back({"Detail"});
    for (const CheckCase& part : cases) {
        table.rows.push_back({.label = part.name, .cells = {verdictCell(part.verdict)}});
        if (details) table.rows.back().cells.push_back({part.detail});
    }
    return table;
}

void addFailure(const Failure& failure, Document& document) {
    if (failure.mismatches.empty()) return;
    document.emplace_back(Heading{failure.name.empty() ? "Wrong values" : "Wrong values: " + failure.name});
    Table table{.corner = "Where", .columns = {{"Expected"}, {"Actual"}}};
    for (const Mismatch& each : failure.mismatches)
        table.rows.push_back({.label = each.where, .cells = {{each.expected}, {each.actual, Tone::Bad}}});
    document.emplace_back(table);
}

}  // namespace

Table checkTable(const Report& report, bool everyCheck, const Dictionary<CheckAbout>& own) {
    // What the user has just opened is not left below the fold.
    Strings ids;
    for (const auto& [id, about] : own) ids.push_back(id);
    appendAll(ids, scenario::allTasks().checks);
    for (const Device& device : report.devices) {
        for (const CheckResult& check : device.checks) appendOnce(ids, check.id);
    }
    Table table{.corner = "Check", .columns = deviceColumns(report)};
    for (const std::string& id : ids) {
        CheckResult unrun{.id = id};
        if (own.contains(id)) unrun.about = own.at(id);
        catalog::CheckInfo info = scenario::checkInfo(unrun);
        for (const Device& device : report.devices) {
            if (const CheckResult* check = device.check(id)) info = scenario::checkInfo(*check);
        }
        Row row{.group = scenario::taskGroupLabel(id),
                .key = id,
                .label = std::string(info.label),
                .explanation = std::string(info.method)};
        bool run = false;
        for (const Device& device : report.devices) {
            const CheckResult* check = device.check(id);
            run = run || check;
            row.cells.push_back(check ? caseCell({.verdict = check->verdict, .detail = check->detail})
                                      : Cell{.text = "not run", .tone = Tone::Muted});
        }
        if (run || everyCheck) table.rows.push_back(std::move(row));
    }
    return table;
}

Document checkDetail(const CheckResult& check) {
    const catalog::CheckInfo info = scenario::checkInfo(check);
    Facts facts{{{"Claim", check.claim},
                 {"What happened", check.detail},
                 {"Repeated", check.repeats ? describe(*check.repeats) : ""},
                 {"Method", std::string(info.method)},
                 {"Specification", std::string(info.citation)},
                 {"Build options", check.options}}};
    std::erase_if(facts.items, [](const auto& item) { return item.second.empty(); });
    Document document{facts};
    if (check.pictures) document.emplace_back(PicturePair{*check.pictures});
    if (!check.cases.empty())
        document.emplace_back(info.overFormats ? formatGrid(check.cases) : caseTable(check.cases));
    for (const Failure& failure : check.failures) addFailure(failure, document);

    const auto addCode = [&](std::string title, const std::string& text, bool isCommand = false) {
        if (!text.empty())
            appendAll(document, {Heading{std::move(title)},
                                 Code{.text = std::string(trimmed(text)), .isCommand = isCommand}});
    };
    addCode("Compiling C++ offline for this device", join(check.commands, "\n"), true);
    addCode("What the driver printed", check.driverOutput);
    addCode("Build log", check.buildLog);
    addCode("Kernel", check.source);
    return document;
}

}  // namespace clscope::present
