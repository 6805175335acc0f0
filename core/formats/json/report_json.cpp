#include "core/formats/json/report_json.h"

#include "core/formats/json/experiment.h"
#include "core/formats/json/first_release.h"
#include "core/model/json/mapping.h"
#include "core/model/json/report_fields.h"

namespace clscope::json {
namespace {

constexpr const char* formatName = "clscope-report";

void checkIndex(std::optional<std::uint64_t> index, std::size_t count, std::string_view holder,
                std::string_view kind) {
    if (index && *index >= count)
        throw WrongValue(formatText("has {} that names {} {}, of {}", holder, kind, *index, count));
}

/// Calls `visit` with each failure and its place in the document.
void eachFailure(auto& report, auto& document, const auto& visit) {
    for (std::size_t d = 0; d < report.devices.size(); ++d) {
        auto& checks = report.devices[d].checks;
        for (std::size_t c = 0; c < checks.size(); ++c) {
            for (std::size_t f = 0; f < checks[c].failures.size(); ++f)
                visit(checks[c].failures[f],
                      document.at("devices").at(d).at("checks").at(c).at("failures").at(f));
        }
    }
}

void checkDevice(const Device& device) {
    for (const BenchmarkResult& benchmark : device.benchmarks) {
        if ((benchmark.state == BenchmarkState::Measured) != benchmark.value.has_value()) {
            throw WrongValue("has a benchmark whose value does not go with its state: " + benchmark.id);
        }
    }
}

void checkConsistency(const Report& report) {
    const std::size_t drivers = report.drivers.size();
    for (const Driver& driver : report.drivers)
        checkIndex(driver.duplicateOf, drivers, "a duplicate", "driver");
    for (const Platform& platform : report.platforms)
        checkIndex(platform.driver, drivers, "a platform", "driver");
    for (const Device& device : report.devices) {
        checkIndex(device.platform, report.platforms.size(), "a device", "platform");
        checkDevice(device);
    }
    for (const Trial& trial : report.trials) {
        for (const auto driver : trial.drivers) checkIndex(driver, drivers, "a trial", "driver");
    }
    if (report.trace) {
        for (const Span& span : report.trace->spans)
            checkIndex(span.lane, report.trace->lanes.size(), "a span", "lane");
    }
    for (const Finding& finding : report.findings) {
        checkIndex(finding.driver, drivers, "a finding", "driver");
        checkIndex(finding.device, report.devices.size(), "a finding", "device");
    }
}

}  // namespace

std::string writeReport(const Report& report, bool indented) {
    Writer writer;
    writer.object["format"] = formatName;
    writer.object["format_version"] = formatVersion;
    fields(writer, const_cast<Report&>(report));  // A Writer only reads the members.
    eachFailure(report, writer.object, [](const Failure& each, Output& object) {
        object["experiment"] = experimentFor(each.scenario);
    });
    return dump(writer.object, indented);
}

Result<Report> readReport(std::string_view text) {
    const auto document = parse(text);
    if (!document) return failure(document.error());
    if (!document->is_object() || !document->contains("format") || document->at("format") != formatName) {
        return failure("it is JSON, but not a clscope report");
    }
    try {
        const Reader reader{&*document};
        std::uint64_t version = 0;
        reader.need("format_version", version);
        if (version == 0) throw WrongValue("has format version 0, which never existed");
        if (version > formatVersion) {
            return failure(
                formatText("its format version is {}, and this clscope reads up to {}. Update clscope",
                           version, formatVersion));
        }
        Report report;
        fields(reader, report);
        checkConsistency(report);
        eachFailure(report, *document, [](Failure& each, const Input& object) {
            if (each.scenario.empty() && object.contains("experiment"))
                each.scenario = scenarioFor(object.at("experiment"));
        });
        recoverCauses(report);
        if (!document->contains("enumerated")) report.enumerated = report.complete;
        for (std::size_t i = 0; i < report.devices.size(); ++i) {
            if (!document->at("devices").at(i).contains("list_index")) report.devices[i].listIndex = i;
        }
        return report;
    } catch (const WrongValue& error) {
        return failure("the report is damaged: " + error.message());
    }
}

}  // namespace clscope::json
