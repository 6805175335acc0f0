// Saves what the buffers and images of one launch hold just before it. The rest is in the record already.

#include <atomic>
#include <cstdlib>
#include <map>
#include <set>

#include "core/device/layer/parts.h"

namespace clscope::layer {
namespace {

using record::Capturing;
using Outcome = std::pair<Capturing, int>;

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

struct Wish {
    std::mutex mutex;
    const std::string kernel = variable(record::kernelVariable);
    /// How many more launches, the wanted one included.
    Word launches = std::strtoull(variable(record::launchVariable).c_str(), nullptr, 10);
    /// The kernels of that name, with each argument that may be a handle.
    std::map<Word, std::map<Word, Word>> kernels;
    /// The program's references to each buffer and image. A number that is not here is never taken for one.
    std::map<Word, std::size_t> memories;
    std::set<Word> unsetEvents;
};

cl_int readBuffer(cl_command_queue queue, cl_mem buffer, std::span<char> file) {
    const auto flags = askFor<cl_mem_flags>(next().clGetMemObjectInfo, buffer, CL_MEM_FLAGS);
    if ((flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY)) == 0)
        return next().clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, file.size(), file.data(), 0, nullptr,
                                          nullptr);
    cl_int status = CL_SUCCESS;
    cl_mem copy = next().clCreateBuffer(askFor<cl_context>(next().clGetMemObjectInfo, buffer, CL_MEM_CONTEXT),
                                        CL_MEM_READ_WRITE, file.size(), nullptr, &status);
    if (!copy) return status;
    status = next().clEnqueueCopyBuffer(queue, buffer, copy, 0, 0, file.size(), 0, nullptr, nullptr);
    if (status == CL_SUCCESS) status = next().clFinish(queue);
    if (status == CL_SUCCESS) status = readBuffer(queue, copy, file);
    next().clReleaseMemObject(copy);
    return status;
}

/// Other kinds than a scenario has are left for the tracer to name.
Outcome save(cl_command_queue queue, cl_mem memory) {
    const auto type = askFor<cl_mem_object_type>(next().clGetMemObjectInfo, memory, CL_MEM_TYPE);
    const bool isImage = type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE3D;
    if (!isImage && type != CL_MEM_OBJECT_BUFFER) return {};
    const auto side = [&](cl_image_info name) {
        return isImage ? std::max<std::size_t>(askFor<std::size_t>(next().clGetImageInfo, memory, name), 1)
                       : 1;
    };
    const std::array<std::size_t, 3> origin{};
    const std::array region{side(CL_IMAGE_WIDTH), side(CL_IMAGE_HEIGHT), side(CL_IMAGE_DEPTH)};
    const std::span<char> file =
        mapNewFile(record::memoryFile + std::to_string(toWord(memory)),
                   isImage ? region[0] * region[1] * region[2] * side(CL_IMAGE_ELEMENT_SIZE)
                           : askFor<std::size_t>(next().clGetMemObjectInfo, memory, CL_MEM_SIZE));
    if (file.empty()) return {Capturing::CannotWrite, errno};
    const cl_int status =
        isImage ? next().clEnqueueReadImage(queue, memory, CL_TRUE, origin.data(), region.data(), 0, 0,
                                            file.data(), 0, nullptr, nullptr)
                : readBuffer(queue, memory, file);
    unmap(file);
    return {status == CL_SUCCESS ? Capturing::Done : Capturing::CannotRead, status};
}

Outcome saveAll(const Invocation& launch, const std::set<Word>& memories) {
    auto* queue = launch.as<cl_command_queue>(0);
    const std::size_t listAt = launch.function.last(Role::Handles);
    cl_int status = next().clFinish(queue);
    if (status == CL_SUCCESS && launch.arguments[listAt - 1] != 0)
        status = next().clWaitForEvents(launch.as<cl_uint>(listAt - 1), launch.as<const cl_event*>(listAt));
    if (status != CL_SUCCESS) return {Capturing::CannotRead, status};
    for (const Word memory : memories) {
        if (const Outcome outcome = save(queue, fromWord<cl_mem>(memory)); outcome != Outcome{})
            return outcome;
    }
    return {};
}

}  // namespace

bool isCapturing() {
    static const bool wished = !stateOf<Wish>().kernel.empty();
    return wished;
}

void captureBefore(const Invocation& call) {
    auto& wish = stateOf<Wish>();
    std::unique_lock lock(wish.mutex);
    const Word first = call.arguments[0];
    if (call.is(Call::clReleaseMemObject) && wish.memories.contains(first) && --wish.memories[first] == 0)
        wish.memories.erase(first);
    if (call.is(Call::clSetUserEventStatus)) wish.unsetEvents.erase(first);
    if (!record::isLaunch(call.function.call) || !wish.kernels.contains(call.arguments[1]) ||
        wish.launches == 0)
        return;
    --wish.launches;
    if (wish.launches > 0 || std::atomic_ref(board().capturing).exchange(1) != 0) return;
    std::set<Word> memories;
    for (const auto& [index, value] : wish.kernels[call.arguments[1]]) {
        if (wish.memories.contains(value)) memories.insert(value);
    }
    // Waiting for the queue could then be for ever.
    const bool mayBlock = !wish.unsetEvents.empty();
    lock.unlock();
    const auto [state, code] = mayBlock ? Outcome{Capturing::WaitsForUserEvent, 0} : saveAll(call, memories);
    writeFact(Fact::Captured, call.arguments[1], toWord(code), std::string(1, static_cast<char>(state)));
}

void followForCapture(const Invocation& call) {
    if (call.status != CL_SUCCESS) return;
    auto& wish = stateOf<Wish>();
    cl_kernel room = nullptr;
    for (cl_kernel kernel : kernelsMadeBy(call, room)) {
        const bool wanted =
            ask(next().clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME) == wish.kernel + '\0';
        const std::scoped_lock lock(wish.mutex);
        wish.kernels.erase(toWord(kernel));
        if (wanted)
            wish.kernels[toWord(kernel)] =
                call.is(Call::clCloneKernel) ? wish.kernels[call.arguments[0]] : std::map<Word, Word>();
    }
    const std::scoped_lock lock(wish.mutex);
    const Word first = call.arguments[0];
    if (call.function.result() == Handle::Memory) wish.memories[call.result] = 1;
    if (call.is(Call::clRetainMemObject)) ++wish.memories[first];
    if (call.is(Call::clCreateUserEvent)) wish.unsetEvents.insert(call.result);
    if (call.is(Call::clSetKernelArg) && wish.kernels.contains(first)) {
        std::uintptr_t value = 0;
        if (call.arguments[2] == sizeof value && call.arguments[3] != 0)
            std::memcpy(&value, call.as<const void*>(3), sizeof value);
        wish.kernels[first][call.arguments[1]] = value;
    }
}

}  // namespace clscope::layer
