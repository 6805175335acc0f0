#include "core/export/csv.h"

#include "core/catalog/claims.h"
#include "core/model/foreign_text.h"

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

struct RawValue {
    std::string operator()(bool flag) const { return flag ? "true" : "false"; }
    std::string operator()(std::uint64_t number) const { return formatText("{}", number); }
    std::string operator()(const std::string& text) const { return text; }
    std::string operator()(const NamedVersion& entry) const { return entry.name + ":" + entry.version; }
    template <class Item>
    std::string operator()(const std::vector<Item>& items) const {
        Strings texts;
        for (const Item& item : items) texts.push_back((*this)(item));
        return join(texts, " ");
    }
};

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
        for (const Answers* answers :
             std::initializer_list<const Answers*>{&report.platformOf(device), &device}) {
            for (const auto& [name, value] : answers->properties)
                add(&device, {"property", name, std::visit(RawValue{}, value), "", "answered", ""});
            for (const auto& [name, why] : answers->unanswered)
                add(&device, {"property", name, "", "", "unanswered", why});
        }
        for (const CheckResult& check : device.checks)
            add(&device, {"check", check.id, "", "", std::string(nameOf(check.verdict)), check.detail});
        for (const BenchmarkResult& each : device.benchmarks) {
            add(&device, {"benchmark", each.id, each.value ? formatText("{}", *each.value) : "", each.unit,
                          std::string(nameOf(each.state)), each.detail + join(each.notes, " ")});
        }
    }
    for (const Finding& finding : report.findings) {
        add(finding.device ? &report.devices[*finding.device] : nullptr,
            {"finding", finding.id, finding.summary, "", std::string(nameOf(finding.severity)), finding.fix});
    }
    return csv;
}

}  // namespace clscope::exporting
