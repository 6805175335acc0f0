#include "core/analysis/compare/side_by_side.h"

namespace clscope::compare {

void addBeside(Report& report, const Report& other, const std::string& origin,
               const std::vector<std::size_t>& devices) {
    const std::size_t firstDriver = report.drivers.size();
    const std::size_t firstPlatform = report.platforms.size();
    const std::size_t firstIndex = report.devices.empty() ? 0 : report.devices.back().listIndex + 1;
    appendAll(report.drivers, other.drivers);
    for (Platform platform : other.platforms) {
        if (platform.driver) *platform.driver += firstDriver;
        platform.origin = origin;
        report.platforms.push_back(std::move(platform));
    }
    for (const std::size_t index : devices) {
        Device& device = report.devices.emplace_back(other.devices.at(index));
        device.platform += firstPlatform;
        device.listIndex += firstIndex;
    }
}

}  // namespace clscope::compare
