#include "core/device/opencl/query.h"

#include "core/base/units.h"
#include "core/catalog/errors.h"

namespace clscope::opencl {
namespace {

constexpr std::size_t largestAnswer = mebi;
/// Room for a driver that writes a little more than it announced.
constexpr std::size_t margin = 256;

Reading refused(cl_int status) {
    return {.complaint = catalog::refusalText(status), .status = status};
}

}  // namespace

Getter platformGetter(cl_platform_id platform, cl_uint name) {
    return [=](std::size_t room, void* value, std::size_t* size) {
        return api().clGetPlatformInfo(platform, name, room, value, size);
    };
}

Getter deviceGetter(cl_device_id device, cl_uint name) {
    return [=](std::size_t room, void* value, std::size_t* size) {
        return api().clGetDeviceInfo(device, name, room, value, size);
    };
}

Reading query(const Getter& get, catalog::Type type, const HandleNamer& nameHandle) {
    std::size_t size = 0;
    const cl_int sizing = get(0, nullptr, &size);
    // Some drivers do not give the size of what has only one.
    if (sizing != CL_SUCCESS || size == 0) size = fixedSize(type.layout);
    if (sizing != CL_SUCCESS && size == 0) return refused(sizing);
    if (size > largestAnswer) {
        return {.complaint = "the driver says that the answer takes " + formatBytes(size), .malformed = true};
    }
    std::string bytes(size + margin, '\0');
    std::size_t written = size;
    const cl_int status = size == 0 ? CL_SUCCESS : get(size, bytes.data(), &written);
    if (status != CL_SUCCESS) return refused(status);
    bytes.resize(std::min(size, written));
    return decode(bytes, type, nameHandle);
}

std::string queryText(const Getter& get) {
    const Reading reading = query(get, {catalog::Layout::Text});
    return reading.value ? std::get<std::string>(*reading.value) : "";
}

std::optional<std::uint64_t> queryNumber(const Getter& get, catalog::Layout layout) {
    const Reading reading = query(get, {layout});
    return reading.value ? std::optional(std::get<std::uint64_t>(*reading.value)) : std::nullopt;
}

}  // namespace clscope::opencl
