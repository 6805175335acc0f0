#pragma once

#include "core/formats/json/report_json.h"
#include "core/jobs/job.h"
#include "core/model/json/mapping.h"

// What two clscopes say over ssh: one order, then answers. Each is a line of JSON, which a tab and a
// report may follow. The two may be of different versions, so fields are only ever added.

namespace clscope::jobs {

/// A job's own fields stand beside these, and the machine's report follows.
struct Order {
    std::string job;
    supervisor::Deadlines deadlines;
};

void fields(auto& map, Order& order) {
    map.need("job", order.job);
    map.keep("query_seconds", order.deadlines.query);
    map.keep("work_seconds", order.deadlines.work);
}

/// The job's value stands beside these, or follows if it is a report. Without one, the last still holds.
struct Answer {
    Progress progress;
    std::string error;
    bool last = false;
};

void fields(auto& map, Answer& answer) {
    map("activity", answer.progress.activity);
    map("done", answer.progress.done);
    map("total", answer.progress.total);
    map("error", answer.error);
    map("last", answer.last);
}

/// A line, before it is known what its JSON means.
struct Message {
    json::Input head;
    std::optional<Report> report;

    /// The errors here are clauses.
    template <class T>
    [[nodiscard]] Result<T> as() const {
        try {
            T value;
            json::read(head, value);
            return value;
        } catch (const json::WrongValue& error) {
            return failure(error.message());
        }
    }
};

/// Whether a line is ours, and not something that a login script printed.
bool isMessage(std::string_view line);
Result<Message> readMessage(std::string_view line);
std::string writeMessage(const json::Output& head, const Report* report = nullptr);

template <Job J>
std::string writeOrder(const J& job, const supervisor::Deadlines& deadlines, const Report& machine) {
    json::Output head = json::write(Order{std::string(J::name), deadlines});
    head.update(json::write(job));
    return writeMessage(head, &machine);
}

/// A value that is not a report, under its job's key.
template <Job J>
struct KeyedValue {
    std::optional<typename J::Value> value;
};

template <Job J>
void fields(auto& map, KeyedValue<J>& keyed) {
    map(J::valueKey, keyed.value);
}

template <Job J>
std::string writeAnswer(const Answer& answer, std::optional<typename J::Value> value) {
    json::Output head = json::write(answer);
    if constexpr (std::is_same_v<typename J::Value, Report>) {
        return writeMessage(head, value ? &*value : nullptr);
    } else {
        head.update(json::write(KeyedValue<J>{std::move(value)}));
        return writeMessage(head);
    }
}

/// The value that an answer to `job` carries, if any.
template <Job J>
Result<std::optional<typename J::Value>> valueIn(const Message& answer, const J& job) {
    if constexpr (std::is_same_v<typename J::Value, Report>) {
        return answer.report;
    } else {
        auto keyed = answer.as<KeyedValue<J>>();
        if (!keyed) return failure(keyed.error());
        if constexpr (requires { job.fits(*keyed->value); }) {
            if (keyed->value && !job.fits(*keyed->value)) return failure("it is not about what was asked");
        }
        return std::move(keyed->value);
    }
}

}  // namespace clscope::jobs
