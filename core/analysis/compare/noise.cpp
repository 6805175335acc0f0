#include "core/analysis/compare/noise.h"

#include <array>
#include <cmath>

#include "core/catalog/benchmarks.h"
#include "core/catalog/claims.h"

namespace clscope::compare {

bool isIncidental(const Device& device, std::string_view property) {
    constexpr auto always = std::to_array<std::string_view>(
        {"CL_DEVICE_GLOBAL_FREE_MEMORY_AMD", "CL_DEVICE_CORE_TEMPERATURE_ALTERA",
         "CL_DEVICE_PROFILING_TIMER_OFFSET_AMD", "CL_DEVICE_REFERENCE_COUNT", "CL_DEVICE_REFERENCE_COUNT_EXT",
         "CL_DEVICE_UUID", "CL_DRIVER_UUID", "CL_DEVICE_LUID", "CL_DEVICE_NODE_MASK",
         "CL_DEVICE_PCI_BUS_INFO_KHR", "CL_DEVICE_PCI_BUS_ID_NV", "CL_DEVICE_PCI_SLOT_ID_NV",
         "CL_DEVICE_PCI_DOMAIN_ID_NV", "CL_DEVICE_TOPOLOGY_AMD"});
    // For a CPU, drivers pass on whatever the clock is at that moment.
    return includes(always, property) ||
           (property == "CL_DEVICE_MAX_CLOCK_FREQUENCY" && claims::isCpu(device));
}

bool followsMemory(std::string_view property) {
    constexpr auto sizes = std::to_array<std::string_view>(
        {"CL_DEVICE_GLOBAL_MEM_SIZE", "CL_DEVICE_MAX_MEM_ALLOC_SIZE", "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE",
         "CL_DEVICE_IMAGE_MAX_BUFFER_SIZE", "CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE",
         "CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE"});
    return includes(sizes, property);
}

double noiseFloor(const Device& device, std::string_view benchmark) {
    if (catalog::benchmarkInfo(benchmark).throughHost) return 0.20;
    return claims::isGpu(device) ? 0.05 : 0.10;
}

double noiseOf(double floor, double oneSpread, double otherSpread) {
    return std::max(floor, 1.5 * (oneSpread + otherSpread));
}

double gapBetween(double one, double other) {
    const double larger = std::max(std::abs(one), std::abs(other));
    return larger > 0 ? std::abs(one - other) / larger : 0;
}

}  // namespace clscope::compare
