#include "core/present/benchmarks.h"

#include "core/base/units.h"
#include "core/present/cells.h"
#include "core/present/charts.h"
#include "core/scenario/tasks.h"

namespace clscope::present {
namespace {

Facts cacheLevels(const Report& report, std::string_view benchmark) {
    const std::vector<Column> names = deviceColumns(report);
    Facts facts;
    for (std::size_t d = 0; d < names.size(); ++d) {
        const BenchmarkResult* result = report.devices[d].benchmark(benchmark);
        if (!result || result->levels.empty()) continue;
        Strings levels;
        for (const MemoryLevel& level : result->levels)
            levels.push_back(
                formatText("{} up to {}", formatQuantity(level.seconds, "s"), formatBytes(level.upToBytes)));
        facts.items.emplace_back(names[d].label, dotted(levels));
    }
    return facts;
}

}  // namespace

Document benchmarks(const Report& report) {
    Strings ids = scenario::allTasks().benchmarks;
    for (const Device& device : report.devices) {
        for (const BenchmarkResult& result : device.benchmarks) appendOnce(ids, result.id);
    }
    Document document;
    std::string group;
    for (const std::string& id : ids) {
        const auto bars = barsFor(report, id);
        if (!bars) continue;
        if (const std::string label = scenario::taskGroupLabel(id); label != group)
            document.emplace_back(Heading{group = label});
        document.emplace_back(*bars);
        if (const auto chart = sweepChart(report, id)) document.emplace_back(*chart);
        if (const Facts levels = cacheLevels(report, id); !levels.items.empty())
            document.emplace_back(levels);
    }
    if (const auto chart = roofline(report))
        appendAll(document, {Heading{"Arithmetic against memory"}, *chart});
    return document;
}

}  // namespace clscope::present
