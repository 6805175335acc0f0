#include "core/analysis/devices/choose_devices.h"

#include <numeric>

#include "core/analysis/devices/naming.h"
#include "core/catalog/claims.h"

namespace clscope::analysis {
namespace {

bool matches(const Report& report, const Device& device, const std::string& selector) {
    // A number is an index where there is such a device; "4090" is part of a name.
    const auto index = parseUnsigned(selector);
    if (index && (selector.size() < 3 ||
                  std::ranges::find(report.devices, *index, &Device::listIndex) != report.devices.end()))
        return device.listIndex == *index;
    const Platform& platform = report.platformOf(device);
    const Driver* driver = report.driverOf(device);
    return std::ranges::any_of(Strings{claims::name(device), claims::name(platform), platformLabel(platform),
                                       driver ? driver->library : ""},
                               [&](const std::string& text) { return containsIgnoringCase(text, selector); });
}

}  // namespace

std::vector<std::size_t> allDevices(const Report& report) {
    std::vector<std::size_t> all(report.devices.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

Result<std::vector<std::size_t>> chooseDevices(const Report& report, const Strings& selectors) {
    for (const std::string& selector : selectors) {
        if (std::ranges::any_of(report.devices,
                                [&](const Device& device) { return matches(report, device, selector); }))
            continue;
        Strings labels = deviceLabels(report);
        for (std::size_t i = 0; i < labels.size(); ++i)
            labels[i] = formatText("[{}] {}", report.devices[i].listIndex, labels[i]);
        const char* none =
            report.listing ? "The listing has none." : "There are none: clscope-cli doctor says why.";
        return failure(formatText("No device matches \"{}\". {}", selector,
                                  labels.empty() ? none : "The devices are " + listed(labels) + "."));
    }
    std::vector<std::size_t> chosen = allDevices(report);
    std::erase_if(chosen, [&](std::size_t index) {
        return !selectors.empty() && std::ranges::none_of(selectors, [&](const std::string& selector) {
            return matches(report, report.devices[index], selector);
        });
    });
    return chosen;
}

Report keepDevices(Report report, const std::vector<std::size_t>& devices) {
    std::vector<Device> kept;
    std::vector<std::optional<std::size_t>> drivers;
    for (const std::size_t index : devices) {
        kept.push_back(report.devices.at(index));
        drivers.push_back(report.platformOf(kept.back()).driver);
    }
    std::erase_if(report.findings, [&](const Finding& finding) {
        return finding.device ? !includes(devices, *finding.device)
                              : finding.driver && !includes(drivers, finding.driver);
    });
    for (Finding& finding : report.findings) {
        if (finding.device) finding.device = std::ranges::find(devices, *finding.device) - devices.begin();
    }
    report.enumerated = report.enumerated && kept.size() == report.devices.size();
    report.devices = std::move(kept);
    return report;
}

}  // namespace clscope::analysis
