#include "core/formats/json/timeline_json.h"

#include "core/model/json/mapping.h"

namespace clscope::json {

std::string writeTimeline(const Trace& trace) {
    // An event at a time, since a tree of all of them would take ten times the memory.
    std::string text = R"({"displayTimeUnit":"ms","traceEvents":[)";
    const auto add = [&](const Output& event) {
        text += (text.ends_with('[') ? "\n" : ",\n") + std::string(trimmed(dump(event, false)));
    };
    const auto name = [&](const char* what, std::size_t thread, const std::string& label) {
        add({{"ph", "M"}, {"name", what}, {"pid", 1}, {"tid", thread}, {"args", {{"name", label}}}});
    };
    name("process_name", 1, trace.command.words.empty() ? "" : fileName(trace.command.words.front()));
    // A viewer drops what overlaps on one thread without nesting, as an out-of-order queue's commands do.
    std::map<std::size_t, std::vector<std::pair<std::size_t, double>>> rows;
    std::size_t threads = 1;
    for (const Span& span : trace.spans) {
        auto& ends = rows[span.lane];
        auto row = std::ranges::find_if(ends, [&](const auto& each) { return each.second <= span.start; });
        if (row == ends.end()) {
            row = ends.insert(row, {++threads, 0});
            name("thread_name", threads, trace.lanes.at(span.lane));
        }
        row->second = span.start + span.seconds;
        Output event{{"ph", "X"},
                     {"name", span.name},
                     {"cat", nameOf(span.activity)},
                     {"pid", 1},
                     {"tid", row->first},
                     {"ts", std::round(span.start * 1e9) / 1e3},
                     {"dur", std::round(span.seconds * 1e9) / 1e3}};
        if (span.launch > 0) event["args"]["launch"] = span.launch;
        add(event);
    }
    return text + "\n]}\n";
}

}  // namespace clscope::json
