#include "core/analysis/devices/naming.h"

#include "core/base/foreign_text.h"
#include "core/catalog/claims.h"

namespace clscope::analysis {
namespace {

constexpr std::size_t longestName = 80;

std::string shortName(const Device& device) {
    std::string name = claims::name(device);
    // Mesa appends "(LLVM 15.0.6, 256 bits)"; PoCL prepends "pthread-skylake-avx512-".
    if (const auto open = name.find(" (");
        open != std::string::npos && name.find(", ", open) != std::string::npos && name.ends_with(')'))
        name.resize(open);
    if (name.starts_with("pthread-") || name.starts_with("cpu-") || name.starts_with("basic-")) {
        const auto capital = name.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        if (capital != std::string::npos && name[capital - 1] == '-') name.erase(0, capital);
    }
    for (const char* mark : {"(R)", "(TM)"}) name = replaced(name, mark, "");
    return shortened(printableLine(name), longestName);
}

}  // namespace

std::string platformLabel(const Platform& platform) {
    static const Dictionary<std::string> known{{"Portable Computing Language", "PoCL"},
                                               {"rusticl", "Rusticl"},
                                               {"NVIDIA CUDA", "NVIDIA"},
                                               {"AMD Accelerated Parallel Processing", "AMD"}};
    const std::string name = claims::name(platform);
    if (const auto found = known.find(name); found != known.end()) return found->second;
    return name.starts_with("Intel(R) OpenCL") ? "Intel" : shortened(printableLine(name), longestName);
}

std::string driverLabel(const Report& report, std::size_t driver) {
    const Driver& entry = report.drivers.at(driver);
    const auto namesake = [&](const Driver& other) {
        return other.library != entry.library && fileName(other.library) == fileName(entry.library);
    };
    std::string file =
        std::ranges::any_of(report.drivers, namesake) ? entry.library : fileName(entry.library);
    if (file.empty()) file = fileName(entry.registeredBy);
    const auto platform = std::ranges::find(report.platforms, std::optional(driver), &Platform::driver);
    const bool named = platform != report.platforms.end() && platform->has("CL_PLATFORM_NAME");
    return printableLine(named ? formatText("{} ({})", platformLabel(*platform), file) : file);
}

Strings deviceLabels(const Report& report) {
    Strings labels;
    Dictionary<std::size_t> uses;
    for (const Device& device : report.devices) {
        std::string label = shortName(device);
        const Platform& platform = report.platformOf(device);
        if (platform.has("CL_PLATFORM_NAME") && !containsIgnoringCase(label, platformLabel(platform)))
            label += " (" + platformLabel(platform) + ")";
        if (!platform.origin.empty()) label += " · " + printableLine(platform.origin);
        ++uses[label];
        labels.push_back(std::move(label));
    }
    for (std::size_t i = 0; i < labels.size(); ++i) {
        if (uses[labels[i]] > 1) labels[i] += formatText(" #{}", report.devices[i].listIndex);
    }
    return labels;
}

}  // namespace clscope::analysis
