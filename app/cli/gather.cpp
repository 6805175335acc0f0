#include "app/cli/gather.h"

#include "core/analysis/choose_devices.h"
#include "core/analysis/privacy.h"

namespace clscope::cli {
namespace {

Report narrowedTo(const Options& options, Report report, const std::vector<std::size_t>& devices) {
    if (!options.identify) report = analysis::anonymised(std::move(report));
    return options.devices.empty() ? report : analysis::keepDevices(std::move(report), devices);
}

}  // namespace

Result<Report> gather(const Options& options, supervisor::Scope scope, const catalog::TaskIds& tasks) {
    const auto chosen = options.only ? catalog::chooseTasks(tasks, *options.only) : tasks;
    if (!chosen) return failure(chosen.error());
    if (const auto writable = checkOutputs(options); !writable) return failure(writable.error());
    if (includes(chosen->checks, "image.formats")) scope.depth = std::max(scope.depth, Depth::Formats);

    const supervisor::Settings settings = settingsFor(options);
    auto report = supervisor::explore(settings, scope);
    if (!report) return report;
    const auto devices = analysis::chooseDevices(*report, options.devices);
    if (!devices && !settings.cancelled()) return failure(devices.error());
    if (!settings.cancelled() && !(chosen->checks.empty() && chosen->benchmarks.empty())) {
        report = supervisor::runTasks(
            settings, std::move(*report),
            {.devices = *devices, .checks = chosen->checks, .benchmarks = chosen->benchmarks});
        if (!report) return report;
    }
    return narrowedTo(options, std::move(*report), devices.value_or(std::vector<std::size_t>{}));
}

Result<Report> narrowed(const Options& options, Report report) {
    const auto devices = analysis::chooseDevices(report, options.devices);
    if (!devices) return failure(devices.error());
    return narrowedTo(options, std::move(report), *devices);
}

Result<> deliverReport(const Options& options, const Report& report, present::Parts parts) {
    return deliver(
        options, [&](exporting::Form form) { return exporting::render(report, form); },
        present::wholeReport(report, parts));
}

Result<Exit> cancelled() {
    return failure("Cancelled. What was learnt until then has been written.");
}

}  // namespace clscope::cli
