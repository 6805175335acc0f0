// A driver that lists one device, named after its own file. A copy whose name starts with "crash", "hang" or
// "abort" does that instead.

#define CL_TARGET_OPENCL_VERSION 300
#define CL_API_ENTRY __declspec(dllexport)

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

#include <CL/cl_icd.h>
#include <windows.h>

#ifdef NEEDS_LIBRARY
extern "C" __declspec(dllimport) int neededFunction();
[[maybe_unused]] static const int neededValue = neededFunction();
#endif

namespace {

cl_icd_dispatch table{};
struct Object {
    const cl_icd_dispatch* dispatch = &table;
} thePlatform, theDevice;

std::string ownName() {
    HMODULE self = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, reinterpret_cast<LPCWSTR>(&table), &self);
    std::array<wchar_t, MAX_PATH> wide{};
    GetModuleFileNameW(self, wide.data(), MAX_PATH);
    std::array<char, 1024> path{};
    WideCharToMultiByte(CP_UTF8, 0, wide.data(), -1, path.data(), path.size(), nullptr, nullptr);
    return std::strrchr(path.data(), '\\') + 1;
}

cl_int answer(const void* value, std::size_t size, std::size_t room, void* into, std::size_t* needed) {
    if (into && room < size) return CL_INVALID_VALUE;
    if (into) std::memcpy(into, value, size);
    if (needed) *needed = size;
    return CL_SUCCESS;
}

cl_int CL_API_CALL platformInfo(cl_platform_id /*platform*/, cl_platform_info name, std::size_t room,
                                void* into, std::size_t* needed) {
    std::string text = ownName();
    if (name == CL_PLATFORM_VERSION) text = "OpenCL 1.2 made up";
    if (name == CL_PLATFORM_EXTENSIONS) text = "cl_khr_icd";
    return answer(text.c_str(), text.size() + 1, room, into, needed);
}

cl_int CL_API_CALL deviceInfo(cl_device_id /*device*/, cl_device_info name, std::size_t room, void* into,
                              std::size_t* needed) {
    const cl_device_type type = CL_DEVICE_TYPE_ACCELERATOR;
    const cl_bool available = CL_FALSE;
    if (name == CL_DEVICE_TYPE) return answer(&type, sizeof type, room, into, needed);
    if (name == CL_DEVICE_AVAILABLE) return answer(&available, sizeof available, room, into, needed);
    if (name != CL_DEVICE_NAME && name != CL_DEVICE_VERSION) return CL_INVALID_VALUE;
    return platformInfo(nullptr, name == CL_DEVICE_NAME ? CL_PLATFORM_NAME : CL_PLATFORM_VERSION, room, into,
                        needed);
}

cl_int CL_API_CALL deviceIds(cl_platform_id /*platform*/, cl_device_type /*type*/, cl_uint /*room*/,
                             cl_device_id* into, cl_uint* count) {
    if (into) *into = reinterpret_cast<cl_device_id>(&theDevice);
    if (count) *count = 1;
    return CL_SUCCESS;
}

cl_context CL_API_CALL refuseContext(const cl_context_properties* /*properties*/, cl_uint /*count*/,
                                     const cl_device_id* /*devices*/,
                                     void(CL_CALLBACK* /*notify*/)(const char*, const void*, std::size_t,
                                                                   void*),
                                     void* /*data*/, cl_int* status) {
    if (status) *status = CL_DEVICE_NOT_AVAILABLE;
    return nullptr;
}

cl_int CL_API_CALL platformIds(cl_uint /*room*/, cl_platform_id* into, cl_uint* count) {
    // Half a line on standard output, which would spoil the protocol if it got there.
    (void)std::fputs("{\"chatter", stdout);
    (void)std::fflush(stdout);
    (void)std::fputs("last words\n", stderr);
    (void)std::fflush(stderr);
    const std::string name = ownName();
    int* volatile nowhere = nullptr;
    if (name.starts_with("crash")) *nowhere = 1;
    if (name.starts_with("abort")) std::abort();
    if (name.starts_with("hang")) Sleep(INFINITE);

    table.clGetPlatformInfo = platformInfo;
    table.clGetDeviceIDs = deviceIds;
    table.clGetDeviceInfo = deviceInfo;
    table.clCreateContext = refuseContext;
    if (into) *into = reinterpret_cast<cl_platform_id>(&thePlatform);
    if (count) *count = 1;
    return CL_SUCCESS;
}

}  // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): Khronos's names are in another style.
void* CL_API_CALL clGetExtensionFunctionAddress(const char* name) {
    return std::strcmp(name, "clIcdGetPlatformIDsKHR") == 0 ? reinterpret_cast<void*>(platformIds) : nullptr;
}
