// Opens any bytes as a report or a listing, and shows and saves whatever comes of it.

#include <cstdlib>

#include "core/formats/import/open.h"
#include "core/formats/json/report_json.h"
#include "core/formats/privacy/privacy.h"
#include "core/present/whole_report.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace clscope;
    const auto report = importing::parseReport({reinterpret_cast<const char*>(data), size});
    // Showing a report takes far longer than reading it, so most are only read.
    if (!report || report->devices.size() > 8 || size % 16 != 0) return 0;
    if (present::wholeReport(analysis::anonymised(*report), present::forFiles).empty()) std::abort();
    if (report->listing && json::readReport(json::writeReport(*report, false)) != *report) std::abort();
    return 0;
}
