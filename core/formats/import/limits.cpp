#include "core/formats/import/limits.h"

#include <unordered_set>

#include "core/base/units.h"

namespace clscope::importing {
namespace {

constexpr std::size_t mostRows = 2048;

tl::unexpected<std::string> tooMany(std::size_t most, std::string_view what) {
    return failure(formatText("it has more than {} {}", formatCount(most), what));
}

void addRows(const Device& device, std::unordered_set<std::string>& rows) {
    for (const char* list :
         {"CL_DEVICE_EXTENSIONS", "CL_DEVICE_EXTENSIONS_WITH_VERSION", "CL_DEVICE_OPENCL_C_FEATURES"}) {
        for (std::string& name : device.names(list)) {
            if (rows.size() <= mostRows) rows.insert(std::move(name));
        }
    }
    for (const CheckResult& check : device.checks) rows.insert(check.id);
    for (const BenchmarkResult& benchmark : device.benchmarks) rows.insert(benchmark.id);
    for (const FormatList& list : device.imageFormats) {
        for (const ImageFormat& format : list.formats) rows.insert(format.order + format.type);
    }
}

}  // namespace

Result<> checkLimits(const Report& report) {
    if (report.drivers.size() > mostOfAKind) return tooMany(mostOfAKind, "drivers");
    if (report.platforms.size() > mostOfAKind) return tooMany(mostOfAKind, "platforms");
    if (report.devices.size() > mostOfAKind) return tooMany(mostOfAKind, "devices");
    std::unordered_set<std::string> rows;
    for (const Device& device : report.devices) {
        addRows(device, rows);
        if (rows.size() > mostRows)
            return tooMany(mostRows, "different extensions, features, formats and results");
    }
    return {};
}

}  // namespace clscope::importing
