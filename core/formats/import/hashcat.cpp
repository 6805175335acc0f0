// `hashcat -I`, from release 3 on. Its sizes are rounded down, some are halved, and its vendor numbers are
// its own, so none of those is kept.

#include <array>

#include "core/formats/import/dialect.h"

namespace clscope::importing {
namespace {

/// A paste that starts below "CUDA Info" has devices with no platform and no OpenCL version.
void dropOtherBackends(Report& report) {
    std::erase_if(report.devices, [&](const Device& device) {
        return report.platformOf(device).properties.empty() && !device.has("CL_DEVICE_OPENCL_C_VERSION") &&
               !device.has("CL_DEVICE_VERSION");
    });
    for (std::size_t i = 0; i < report.devices.size(); ++i) report.devices[i].listIndex = i;
}

}  // namespace

const Dialect& hashcat() {
    using enum Role;
    // clang-format off
    static constexpr auto labels = std::to_array<Label>({
        {"OpenCL Info", "", Opening},
        {"CUDA Info", "", Aside},
        {"HIP Info", "", Aside},
        {"Metal Info", "", Aside},
        {"System Info", "", Aside},
        {"====", "", Known},
        {"OpenCL Platform ID #", "", NextPlatform},
        {"Platform ID #", "", NextPlatform},
        {"Backend Device ID #", "", NextDevice},
        {"Device ID #", "", NextDevice},
        {"Type", "TYPE"},
        {"Vendor", "VENDOR"},
        {"Name", "NAME"},
        {"Version", "VERSION"},
        {"Processor(s)", "MAX_COMPUTE_UNITS"},
        {"Clock", "MAX_CLOCK_FREQUENCY"},
        {"OpenCL.Version", "OPENCL_C_VERSION"},
        {"OpenCL Version", "OPENCL_C_VERSION"},
        {"Driver.Version", "CL_DRIVER_VERSION"},
        {"Driver Version", "CL_DRIVER_VERSION"},
        {"Memory.Unified", "HOST_UNIFIED_MEMORY"},
        {"Vendor.ID", "", Known},
        {"Vendor ID", "", Known},
        {"Memory", "", Known},
        {"Memory.Total", "", Known},
        {"Memory.Free", "", Known},
        {"Local.Memory", "", Known},
        {"Preferred.Thrd", "", Known},
        {"PCI.Addr.BDF", "", Known},
    });
    // clang-format on
    static const Dialect dialect{.name = "hashcat",
                                 .labels = labels,
                                 .colons = true,
                                 .wholeDevice = "NAME OPENCL_C_VERSION",
                                 .sharedLabels = true,
                                 .mend = dropOtherBackends};
    return dialect;
}

}  // namespace clscope::importing
