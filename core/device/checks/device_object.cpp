#include "core/device/checks/device_object.h"

#include <cstring>

namespace clscope::checks {

using opencl::api;
using opencl::require;
using scenario::Storage;

DeviceObject::DeviceObject(opencl::Session& session, const scenario::Create& step)
    : session_(session), step_(step) {
    const std::size_t size = sizeOf(step.type.element);
    std::string initial(step.data ? step.bytes() : 0, '\0');
    for (std::uint64_t i = 0, count = step.data ? step.count() : 0; i < count; ++i) {
        const scenario::Bits bits = step.data->at(i);
        std::memcpy(&initial[step.type.slotOf(i) * size], &bits, size);
    }
    void* contents = initial.empty() ? nullptr : initial.data();
    if (step.storage == Storage::Buffer) {
        memory_ = cl::Buffer(session.context(), CL_MEM_READ_WRITE | (contents ? CL_MEM_COPY_HOST_PTR : 0),
                             step.bytes(), contents);
    } else if (step.storage == Storage::Image) {
        const auto access = catalog::constantValue(catalog::Set::MemoryAccess, step.access);
        memory_ = session.image(step.format, step.extent, access.value_or(CL_MEM_READ_WRITE), contents);
    } else if (step.storage == Storage::Shared) {
        void* pointer = api().clSVMAlloc(session.context()(), CL_MEM_READ_WRITE, step.bytes(), 0);
        if (!pointer) throw cl::Error(CL_SUCCESS, "clSVMAlloc");
        shared_ = {pointer,
                   [context = session.context()](void* block) { api().clSVMFree(context(), block); }};
        if (contents) copyShared(pointer, contents);
    } else {
        bytes_ = initial;
    }
}

void DeviceObject::passTo(cl::Kernel& kernel, cl_uint index) const {
    switch (step_.storage) {
    case Storage::Local: kernel.setArg(index, step_.bytes(), nullptr); break;
    case Storage::Scalar: kernel.setArg(index, bytes_.size(), bytes_.data()); break;
    case Storage::Shared:
        require(api().clSetKernelArgSVMPointer(kernel(), index, shared_.get()), "clSetKernelArgSVMPointer");
        break;
    default: kernel.setArg(index, memory_);
    }
}

scenario::Data DeviceObject::readBack() const {
    std::string bytes(step_.bytes(), '\0');
    if (step_.storage == Storage::Image) {
        session_.readImage(memory_, {}, step_.extent, bytes.data());
    } else if (shared_) {
        copyShared(bytes.data(), shared_.get());
    } else {
        session_.queue().enqueueReadBuffer(cl::Buffer(memory_(), true), CL_TRUE, 0, bytes.size(),
                                           bytes.data());
    }
    const std::size_t size = sizeOf(step_.type.element);
    for (std::uint64_t i = 0; step_.type.width == 3 && i < step_.count(); ++i)
        std::memmove(&bytes[i * size], &bytes[step_.type.slotOf(i) * size], size);
    bytes.resize(step_.count() * size);
    return {step_.type.element, std::move(bytes)};
}

void DeviceObject::copyShared(void* to, const void* from) const {
    cl_command_queue queue = session_.queue()();
    require(api().clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, shared_.get(), step_.bytes(), 0,
                                  nullptr, nullptr),
            "clEnqueueSVMMap");
    std::memcpy(to, from, step_.bytes());
    require(api().clEnqueueSVMUnmap(queue, shared_.get(), 0, nullptr, nullptr), "clEnqueueSVMUnmap");
    session_.queue().finish();
}

}  // namespace clscope::checks
