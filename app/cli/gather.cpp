#include "app/cli/gather.h"

#include "core/analysis/devices/choose_devices.h"
#include "core/files/inputs.h"

namespace clscope::cli {
namespace {

Report narrowedTo(const Options& options, Report report, const std::vector<std::size_t>& devices) {
    report = shareable(options, std::move(report));
    return options.devices.empty() ? report : analysis::keepDevices(std::move(report), devices);
}

}  // namespace

Result<Report> gather(const Options& options, supervisor::Scope scope, const catalog::TaskIds& tasks) {
    const auto chosen = options.only ? catalog::chooseTasks(tasks, *options.only) : tasks;
    if (!chosen) return failure(chosen.error());
    if (includes(chosen->checks, "image.formats")) scope.depth = std::max(scope.depth, Depth::Formats);

    remote::Explorer explorer = explorerFor(options);
    Report newest;
    if (options.ssh)
        explorer.settings.observe = [&newest, show = explorer.settings.observe](
                                        const Report& report, const supervisor::Progress& progress) {
            show(newest = report, progress);
        };
    // A connection that is lost does not take along what it had brought.
    const auto orNewest = [&](const std::string& why) -> Result<Report> {
        if (newest.devices.empty()) return failure(why);
        say("clscope-cli: " + why);
        return newest;
    };

    auto report = explorer.explore(scope).or_else(orNewest);
    if (!report) return report;
    const auto devices = analysis::chooseDevices(*report, options.devices);
    if (!devices && report->complete) return failure(devices.error());
    if (report->complete && !(chosen->checks.empty() && chosen->benchmarks.empty())) {
        newest = *report;
        newest.complete = false;
        report =
            explorer
                .runTasks(*report,
                          {.devices = *devices, .checks = chosen->checks, .benchmarks = chosen->benchmarks})
                .or_else(orNewest);
        if (!report) return report;
    }
    return narrowedTo(options, std::move(*report), devices.value_or(std::vector<std::size_t>{}));
}

Result<Report> opened(const Options& options) {
    auto report = files::openReport(options.subject);
    if (!report) return report;
    const auto devices = analysis::chooseDevices(*report, options.devices);
    if (!devices) return failure(devices.error());
    return narrowedTo(options, std::move(*report), *devices);
}

Result<> deliverReport(const Options& options, const Report& report, present::Parts parts) {
    return deliver(
        options, [&](exporting::Form form) { return exporting::render(report, form); },
        present::wholeReport(report, parts));
}

Result<Exit> cancelled() {
    return failure("Stopped early. What was learnt until then has been written.");
}

}  // namespace clscope::cli
