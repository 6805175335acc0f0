#include "core/jobs/messages.h"

#include "core/formats/json/report_json.h"
#include "core/model/json/mapping.h"
#include "core/model/json/result_fields.h"

namespace clscope::remote {

static void fields(auto& map, Order& order) {
    map.need("job", order.job);
    map.keep("query_seconds", order.deadlines.query);
    map.keep("work_seconds", order.deadlines.work);
    map.keep("depth", order.scope.depth);
    map("examine", order.scope.examine);
    map("devices", order.tasks.devices);
    map("checks", order.tasks.checks);
    map("benchmarks", order.tasks.benchmarks);
    map.keep("source", order.source);
}

static void fields(auto& map, Answer& answer) {
    map("activity", answer.progress.activity);
    map("done", answer.progress.done);
    map("total", answer.progress.total);
    map("builds", answer.builds);
    map("error", answer.error);
    map("last", answer.last);
}

namespace {

constexpr std::string_view opening = "clscope-remote ";

std::string writeMessage(const auto& message) {
    // Compact JSON holds no tab.
    return std::string(opening) + json::dump(json::write(message), false) +
           (message.report ? "\t" + json::writeReport(*message.report, false) : "");
}

template <class Message>
Result<Message> readMessage(std::string_view line) {
    if (!isMessage(line)) return failure("it is not a message from clscope");
    line.remove_prefix(opening.size());
    const auto tab = line.find('\t');
    const auto head = json::parse(line.substr(0, tab));
    if (!head) return failure(head.error());
    Message message;
    try {
        json::read(*head, message);
    } catch (const json::WrongValue& error) {
        return failure(error.message());
    }
    if (tab == std::string_view::npos) return message;
    return json::readReport(line.substr(tab + 1)).map([&](Report report) {
        message.report = std::move(report);
        return std::move(message);
    });
}

}  // namespace

std::string writeOrder(const Order& order) {
    return writeMessage(order);
}

std::string writeAnswer(const Answer& answer) {
    return writeMessage(answer);
}

bool isMessage(std::string_view line) {
    return line.starts_with(opening);
}

Result<Order> readOrder(std::string_view line) {
    return readMessage<Order>(line);
}

Result<Answer> readAnswer(std::string_view line) {
    return readMessage<Answer>(line);
}

}  // namespace clscope::remote
