// The end of ssh that takes the order.

#include <future>
#include <mutex>

#include "core/jobs/messages.h"
#include "core/jobs/perform.h"
#include "core/os/parent_link.h"

namespace clscope::jobs {
namespace {

/// An answer may carry a whole report, so only the newest of a burst is sent.
constexpr std::chrono::milliseconds betweenAnswers{200};

std::string unreadable(const std::string& why) {
    return formatText("clscope-cli {} cannot read the order: {}.", toolVersion(), why);
}

/// Sends every answer but that of an error.
template <Job J>
Result<> answerLive(const os::ParentLink& client, const Order& order, const Message& message) {
    using Value = J::Value;
    const auto job = message.as<J>();
    if (!job) return failure(unreadable(job.error()));

    std::mutex mutex;
    Progress progress{.activity = "Connected"};
    std::optional<Value> unsent;
    bool news = true;
    const auto flush = [&] {
        std::unique_lock lock(mutex);
        if (!std::exchange(news, false)) return;
        const Answer answer{.progress = progress};
        std::optional<Value> value = std::exchange(unsent, std::nullopt);
        lock.unlock();
        client.sendLine(writeAnswer<J>(answer, std::move(value)));
    };
    const auto keepIn = [&](auto& newest) {
        return [&](const auto& newer) {
            const std::scoped_lock lock(mutex);
            newest = newer;
            news = true;
        };
    };
    const supervisor::Settings settings{
        .worker = os::executablePath(), .environment = os::environment(), .deadlines = order.deadlines};
    const Report machine = message.report.value_or(Report{});
    const Context<Value> context{settings, machine, keepIn(progress), keepIn(unsent)};

    flush();
    auto work = std::async(std::launch::async, [&] { return runHere(*job, context); });
    while (work.wait_for(betweenAnswers) == std::future_status::timeout) flush();
    return work.get().map(
        [&](Value value) { client.sendLine(writeAnswer<J>({.last = true}, std::move(value))); });
}

template <class... Jobs>
struct Servers {
    static Result<> answer(const os::ParentLink& client, const Order& order, const Message& message) {
        for (const auto& [name, server] : {std::pair{Jobs::name, &answerLive<Jobs>}...}) {
            if (name == order.job) return server(client, order, message);
        }
        return failure(formatText("clscope-cli {} has no job \"{}\". Its jobs are {}.", toolVersion(),
                                  order.job, listed({std::string(Jobs::name)...})));
    }
};

}  // namespace

int serve() {
    const os::ParentLink client;
    const auto message = readMessage(client.receiveLine());
    const auto order = message ? message->as<Order>() : failure(message.error());
    const Result<> answered =
        order ? EveryJob<Servers>::answer(client, *order, *message) : failure(unreadable(order.error()));
    if (answered) return 0;
    client.sendLine(writeMessage(json::write(Answer{.error = answered.error(), .last = true})));
    return 2;
}

}  // namespace clscope::jobs
