#include "tests/core/support/made_up.h"

#include "core/base/units.h"

namespace clscope::test {

using namespace std::string_literals;

Device cpuDevice(const std::string& name) {
    Device device;
    device.properties = {{"CL_DEVICE_NAME", name},
                         {"CL_DEVICE_TYPE", Strings{"CL_DEVICE_TYPE_CPU"}},
                         {"CL_DEVICE_VERSION", "OpenCL 3.0 made up"s},
                         {"CL_DEVICE_OPENCL_C_VERSION", "OpenCL C 1.2"s},
                         {"CL_DEVICE_EXTENSIONS", Strings{"cl_khr_fp64"}},
                         {"CL_DEVICE_IMAGE_SUPPORT", true},
                         {"CL_DEVICE_MAX_WORK_GROUP_SIZE", std::uint64_t{1024}},
                         {"CL_DEVICE_GLOBAL_MEM_SIZE", 8 * gibi},
                         {"CL_DEVICE_MAX_MEM_ALLOC_SIZE", 2 * gibi}};
    return device;
}

Device gpuDevice(const std::string& name, std::uint64_t vendor) {
    Device device = cpuDevice(name);
    device.properties["CL_DEVICE_TYPE"] = Strings{"CL_DEVICE_TYPE_GPU"};
    device.properties["CL_DEVICE_VENDOR_ID"] = vendor;
    device.properties["CL_DEVICE_HOST_UNIFIED_MEMORY"] = false;
    return device;
}

void addDriver(Report& report, const std::string& name, const std::vector<Device>& devices) {
    for (std::size_t i = 0; i < devices.size(); ++i) {
        Device& device = report.devices.emplace_back(devices[i]);
        device.platform = report.platforms.size();
        device.indexInPlatform = i;
        device.listIndex = report.devices.size() - 1;
    }
    Platform& platform = report.platforms.emplace_back();
    platform.properties = {{"CL_PLATFORM_NAME", name}, {"CL_PLATFORM_VERSION", "OpenCL 3.0"s}};
    platform.driver = report.drivers.size();
    report.drivers.push_back({.registeredBy = formatText("{}/{}.icd", systemVendorsFolder, name),
                              .library = formatText("lib{}.so", name),
                              .state = devices.empty() ? DriverState::NoDevices : DriverState::Ok});
}

Report reportWith(const std::vector<Device>& devices) {
    Report report{.complete = true,
                  .enumerated = true,
                  .host = {.os = "Debian 12", .family = {"debian"}},
                  .loader = Loader{
                      .state = LoaderState::Ok, .path = "/usr/lib/libOpenCL.so.1", .exports = Version{3, 0}}};
    addDriver(report, "alpha", devices);
    return report;
}

Trial trialSeeingAll(const Report& report, TrialKind kind) {
    Trial trial{.kind = kind};
    for (const Platform& platform : report.platforms) {
        trial.platforms.push_back(
            {.name = platform.text("CL_PLATFORM_NAME"), .version = platform.text("CL_PLATFORM_VERSION")});
    }
    for (const Device& device : report.devices)
        trial.platforms[device.platform].devices.push_back(device.text("CL_DEVICE_NAME"));
    return trial;
}

Strings headlines(const std::vector<Finding>& findings) {
    Strings all;
    for (const Finding& finding : findings)
        all.push_back(formatText("{} {}", nameOf(finding.severity), finding.id));
    return all;
}

}  // namespace clscope::test
