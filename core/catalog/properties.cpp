#include "core/catalog/properties.h"

#include <array>

#include "core/catalog/property_rows.h"

namespace clscope::catalog {

std::string_view groupLabel(Group group) {
    constexpr std::array labels{
        "Identity",     "Language and compiler",   "Hardware", "Execution", "Memory",
        "Numbers",      "Vector widths",           "Images",   "Atomics",   "Queues and pipes",
        "Partitioning", "Sharing with other APIs", "Video",    "Extensions"};
    return labels.at(static_cast<std::size_t>(group));
}

std::span<const Property> platformProperties() {
    return rows::platform();
}

std::span<const Property> deviceProperties() {
    static const std::vector<Property> all = [] {
        std::vector<Property> properties(rows::core().begin(), rows::core().end());
        properties.insert(properties.end(), rows::fromExtensions().begin(), rows::fromExtensions().end());
        return properties;
    }();
    return all;
}

const Property& kernelMultipleProperty() {
    static constexpr Property property{"CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE",
                                       0x11B3,
                                       Group::Execution,
                                       rows::size(),
                                       rows::since(1, 1),
                                       "Preferred work-group multiple of a kernel",
                                       "The same hint, as given for a small kernel that was built."};
    return property;
}

const Property* findProperty(std::string_view name) {
    static const Dictionary<const Property*> byName = [] {
        Dictionary<const Property*> all{
            {std::string(kernelMultipleProperty().name), &kernelMultipleProperty()}};
        for (const auto table : {platformProperties(), deviceProperties()}) {
            for (const Property& property : table) {
                all.emplace(property.name, &property);
                // What moved into the core from a Khronos extension lost only its suffix.
                if (property.condition.since && !property.condition.extension.empty()) {
                    all.emplace(std::string(property.name) + "_KHR", &property);
                }
            }
        }
        all.emplace("CL_DEVICE_QUEUE_PROPERTIES", all.at("CL_DEVICE_QUEUE_ON_HOST_PROPERTIES"));
        all.emplace("CL_DEVICE_MAX_WORK_GROUP_SIZES", all.at("CL_DEVICE_MAX_WORK_ITEM_SIZES"));
        return all;
    }();
    const auto found = byName.find(name);
    return found == byName.end() ? nullptr : found->second;
}

}  // namespace clscope::catalog
