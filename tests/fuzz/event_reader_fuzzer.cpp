// Feeds any bytes to the supervisor's side of the protocol, as a corrupted worker could.

#include <cstdlib>

#include "core/formats/json/report_json.h"
#include "core/model/json/wire.h"
#include "core/model/survey.h"

namespace clscope {
namespace {

void require(bool holds) {
    if (!holds) std::abort();
}

std::vector<Event> readInPieces(std::string_view bytes, std::size_t pieceSize) {
    json::EventReader reader;
    std::vector<Event> events;
    for (std::size_t at = 0; at < bytes.size(); at += pieceSize)
        appendAll(events, reader.feed(bytes.substr(at, pieceSize)));
    return events;
}

void fuzz(std::string_view bytes) {
    const std::vector<Event> events = json::EventReader().feed(bytes);
    require(readInPieces(bytes, 1 + (bytes.size() % 61)).size() == events.size());

    Survey survey;
    for (const Event& event : events) clscope::apply(survey, event);
    require(survey.platforms.size() <= mostPlatforms && survey.devices.size() == survey.platforms.size());
    for (const auto& devices : survey.devices) require(devices.size() <= mostDevices);

    // Whatever was heard must make a report that can be saved and opened. Huge ones only slow the search.
    if (survey.deviceCount() > 8) return;
    Report report;
    assemble(report, {survey});
    require(json::readReport(json::writeReport(report, false)) == report);
}

}  // namespace
}  // namespace clscope

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    clscope::fuzz({reinterpret_cast<const char*>(data), size});
    return 0;
}
