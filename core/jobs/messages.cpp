#include "core/jobs/messages.h"

namespace clscope::jobs {
namespace {

constexpr std::string_view opening = "clscope-remote ";

}  // namespace

bool isMessage(std::string_view line) {
    return line.starts_with(opening);
}

Result<Message> readMessage(std::string_view line) {
    if (!isMessage(line)) return failure("it is not a message from clscope");
    line.remove_prefix(opening.size());
    const auto tab = line.find('\t');
    auto head = json::parse(line.substr(0, tab));
    if (!head) return failure(head.error());
    if (tab == std::string_view::npos) return Message{.head = std::move(*head)};
    return json::readReport(line.substr(tab + 1)).map([&](Report report) {
        return Message{.head = std::move(*head), .report = std::move(report)};
    });
}

std::string writeMessage(const json::Output& head, const Report* report) {
    // Compact JSON holds no tab.
    return std::string(opening) + json::dump(head, false) +
           (report ? "\t" + json::writeReport(*report, false) : "");
}

}  // namespace clscope::jobs
