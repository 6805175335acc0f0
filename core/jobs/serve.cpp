#include <future>
#include <mutex>

#include "core/catalog/tasks.h"
#include "core/jobs/explorer.h"
#include "core/os/parent_link.h"

namespace clscope::remote {
namespace {

/// Each answer carries the whole report, so only the newest of a burst is sent.
constexpr std::chrono::milliseconds betweenAnswers{200};

/// A newer clscope may ask for a task that this one lacks.
void keepKnownTasks(supervisor::Tasks& tasks) {
    const catalog::TaskIds known = catalog::allTasks();
    std::erase_if(tasks.checks, [&](const std::string& id) { return !includes(known.checks, id); });
    std::erase_if(tasks.benchmarks, [&](const std::string& id) { return !includes(known.benchmarks, id); });
}

Result<Answer> carryOut(const supervisor::Settings& settings, Order order) {
    const auto withReport = [](Report report) { return Answer{.report = std::move(report)}; };
    if (order.job == Job::Explore) return supervisor::explore(settings, order.scope).map(withReport);
    if (!order.report || std::ranges::any_of(order.tasks.devices, [&](std::size_t device) {
            return device >= order.report->devices.size();
        }))
        return failure("The order names a device that its report lacks.");
    keepKnownTasks(order.tasks);
    if (order.job == Job::RunTasks)
        return supervisor::runTasks(settings, std::move(*order.report), order.tasks).map(withReport);
    return supervisor::buildEverywhere(settings, *order.report, order.tasks.devices, order.source)
        .map([](std::vector<DeviceBuild> builds) { return Answer{.builds = std::move(builds)}; });
}

Result<Answer> answerLive(const os::ParentLink& client, const Order& order) {
    std::mutex mutex;
    std::optional<Answer> unsent;
    const supervisor::Settings settings{
        .worker = os::executablePath(),
        .environment = os::environment(),
        .deadlines = order.deadlines,
        .observe = [&](const Report& report, const supervisor::Progress& progress) {
            const std::scoped_lock lock(mutex);
            unsent = Answer{.progress = progress, .report = report};
        }};
    client.sendLine(writeAnswer({.progress = {.activity = "Connected"}}));
    auto work = std::async(std::launch::async, [&] { return carryOut(settings, order); });
    while (work.wait_for(betweenAnswers) == std::future_status::timeout) {
        std::unique_lock lock(mutex);
        const std::optional<Answer> answer = std::exchange(unsent, std::nullopt);
        lock.unlock();
        if (answer) client.sendLine(writeAnswer(*answer));
    }
    return work.get();
}

}  // namespace

int serve() {
    const os::ParentLink client;
    const auto outcome =
        readOrder(client.receiveLine())
            .map_error([](const std::string& why) {
                return formatText("clscope-cli {} cannot read the order: {}.", toolVersion(), why);
            })
            .and_then([&](const Order& order) { return answerLive(client, order); });
    Answer answer = outcome ? *outcome : Answer{.error = outcome.error()};
    answer.last = true;
    client.sendLine(writeAnswer(answer));
    return outcome ? 0 : 2;
}

}  // namespace clscope::remote
