#pragma once

#include "core/device/opencl/api.h"

namespace clscope::opencl {

/// A library that has platforms: a driver opened directly, or a loader.
class Provider {
public:
    static tl::expected<Provider, LoadFailed> openDriver(const std::string& library);
    /// A loader, or a stand-alone implementation that takes a loader's place.
    static tl::expected<Provider, LoadFailed> openLoader(const std::string& library);
    static tl::expected<Provider, LoadFailed> open(const std::string& library, Route route);

    [[nodiscard]] const os::SharedLibrary& library() const { return library_; }
    [[nodiscard]] std::vector<cl_platform_id> platforms() const;
    /// Points the function table at `platform`, for calls up to `version`.
    void use(cl_platform_id platform, Version version) const;
    /// Through clGetExtensionFunctionAddress; null when there is no such function.
    [[nodiscard]] void* extensionFunction(const char* name) const;

private:
    Provider(os::SharedLibrary library, bool icd) : library_(library), icd_(icd) {}
    [[nodiscard]] void* entryPoint(const char* name) const;

    os::SharedLibrary library_;
    bool icd_;
};

struct DeviceList {
    std::vector<cl_device_id> devices;
    std::string error;
    std::optional<Cause> cause;
};

/// The table must be in use for `platform`. A platform with no devices is no error.
DeviceList devicesOf(cl_platform_id platform);

}  // namespace clscope::opencl
