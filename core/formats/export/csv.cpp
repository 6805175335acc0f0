#include "core/formats/export/csv.h"

#include "core/base/foreign_text.h"
#include "core/catalog/claims.h"
#include "core/model/raw_text.h"
#include "core/present/trace.h"

namespace clscope::exporting {
namespace {

std::string line(const Strings& fields) {
    Strings quoted;
    for (const std::string& field : fields) {
        const std::string safe = withoutFormula(field);
        quoted.push_back(safe.find_first_of("\",;") == std::string::npos
                             ? safe
                             : "\"" + replaced(safe, "\"", "\"\"") + "\"");
    }
    return join(quoted, ",") + "\r\n";
}

std::vector<Strings> rowsOf(const Trace& trace) {
    std::vector<Strings> rows{{"program", "exit_status", formatText("{}", trace.exitStatus), "",
                               trace.stopped ? "stopped" : "ended", present::commandText(trace.command)}};
    for (const TracedKernel& kernel : trace.kernels) {
        rows.push_back({"kernel", kernel.name, kernel.seconds ? formatText("{}", *kernel.seconds) : "", "s",
                        kernel.seconds ? "measured" : "not_timed",
                        formatText("{} launches, {} timed", kernel.launches, kernel.timed)});
    }
    return rows;
}

std::vector<Strings> rowsOf(const Device& device, const Answers& platform) {
    std::vector<Strings> rows;
    for (const Answers* answers : std::initializer_list<const Answers*>{&platform, &device}) {
        for (const auto& [name, value] : answers->properties)
            rows.push_back({"property", name, rawText(value), "", "answered", ""});
        for (const auto& [name, why] : answers->unanswered)
            rows.push_back({"property", name, "", "", "unanswered", why});
    }
    for (const CheckResult& check : device.checks)
        rows.push_back({"check", check.id, "", "", std::string(nameOf(check.verdict)), check.detail});
    for (const BenchmarkResult& each : device.benchmarks) {
        rows.push_back({"benchmark", each.id, each.value ? formatText("{}", *each.value) : "", each.unit,
                        std::string(nameOf(each.state)), each.detail + join(sentencesFor(each.notes), " ")});
    }
    return rows;
}

}  // namespace

std::string withoutFormula(std::string_view text) {
    const std::string safe = printableLine(text);
    return safe.find_first_of("=+-@") == safe.find_first_not_of(' ') && !trimmed(safe).empty() ? "'" + safe
                                                                                               : safe;
}

std::string toCsv(const Report& report) {
    std::string csv =
        line({"device_index", "device", "platform", "kind", "id", "value", "unit", "state", "detail"});
    const auto add = [&](const Device* device, const Strings& rest) {
        Strings fields = device ? Strings{formatText("{}", device->listIndex), claims::name(*device),
                                          claims::name(report.platformOf(*device))}
                                : Strings(3);
        appendAll(fields, rest);
        csv += line(fields);
    };
    for (const Device& device : report.devices) {
        for (const Strings& row : rowsOf(device, report.platformOf(device))) add(&device, row);
    }
    if (report.trace) {
        for (const Strings& row : rowsOf(*report.trace)) add(nullptr, row);
    }
    for (const Finding& finding : report.findings) {
        add(finding.device ? &report.devices[*finding.device] : nullptr,
            {"finding", finding.id, finding.summary, "", std::string(nameOf(finding.severity)), finding.fix});
    }
    return csv;
}

std::string toCsv(const Fleet& groups) {
    std::string csv = line({"file", "device", "kind", "id", "part", "before", "after"});
    for (const NodeGroup& group : groups) {
        for (const Difference& each : group.differences) {
            for (const std::string& file : group.nodes)
                csv += line({file, each.device, std::string(nameOf(each.aspect)), each.id, each.part,
                             rawText(each.values[0]), rawText(each.values[1])});
        }
    }
    return csv;
}

}  // namespace clscope::exporting
