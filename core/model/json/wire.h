#pragma once

#include "core/base/result.h"
#include "core/model/protocol.h"

// Requests and events travel as one line of JSON each.

namespace clscope::json {

std::string writeRequest(const Request& request);
Result<Request> readRequest(std::string_view line);
std::string writeEvent(const Event& event);

/// Turns a worker's output, in pieces of any size, into events. The worker shares its memory with
/// a driver, so nothing about the bytes is trusted: a line that is too long or is no event is dropped.
class EventReader {
public:
    static constexpr std::size_t longestLine = std::size_t{8} << 20U;

    std::vector<Event> feed(std::string_view bytes);
    [[nodiscard]] std::size_t droppedLines() const { return dropped_; }

private:
    std::string line_;
    bool overlong_ = false;
    std::size_t dropped_ = 0;
};

}  // namespace clscope::json
