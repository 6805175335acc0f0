#pragma once

#define CL_TARGET_OPENCL_VERSION 300

#include <span>

#include <CL/cl_icd.h>

// The driver's objects, each of which stands for one of PoCL's.

namespace clscope::faults {

/// The first two members are where cl_khr_icd wants them.
struct Object {
    const cl_icd_dispatch* dispatch = nullptr;
    void* dispatchData = nullptr;
    void* real = nullptr;
};

/// PoCL's functions. The first use loads it.
const cl_icd_dispatch& pocl();
/// The table that our objects point to.
const cl_icd_dispatch& publishedTable();

cl_platform_id ourPlatform();
std::span<const cl_device_id> ourDevices();
/// What a cl_khr_icd 2.0 loader wants in every object.
void setDispatchData(void* data);

Object* objectFor(void* real);
bool isOurs(const void* address);

template <class Handle>
Handle wrap(Handle real) {
    return real ? reinterpret_cast<Handle>(objectFor(real)) : nullptr;
}

template <class Handle>
Handle unwrap(Handle ours) {
    return ours ? static_cast<Handle>(reinterpret_cast<Object*>(ours)->real) : nullptr;
}

}  // namespace clscope::faults
