#include <atomic>

#include "core/device/layer/parts.h"

namespace clscope::layer {
namespace {

/// Running out of memory costs the record, and not the program.
void guarded(const auto& work) {
    try {
        work();
    } catch (const std::bad_alloc& /*error*/) {
        std::atomic_ref(board().trouble) = ENOMEM;
    }
}

void writeSources(const Invocation& call) {
    const auto* texts = call.as<const char**>(2);
    const auto* lengths = call.as<const std::size_t*>(3);
    for (cl_uint i = 0; texts && i < call.as<cl_uint>(1) && texts[i]; ++i)
        writePointee(2, texts[i], lengths && lengths[i] > 0 ? lengths[i] : std::strlen(texts[i]));
}

/// Zero for what is not recorded. A driver may refuse a wrong count without reading, so none is trusted far.
std::size_t pointeeBytes(const Invocation& call, std::size_t place) {
    constexpr Word mostHandles = 4096;
    switch (call.function.roles[place]) {
    case Role::Text: return std::strlen(call.as<const char*>(place));
    case Role::Handles: {
        const Word count = call.arguments[place - 1];
        return count <= mostHandles ? count * sizeof(void*) : 0;
    }
    case Role::Sizes:
        if (record::handleAt(call.function.kinds, 0) != Handle::Queue ||
            call.is(Call::clEnqueueSVMMigrateMem))
            return 0;
        return sizeof(std::size_t) *
               (call.is(Call::clEnqueueNDRangeKernel) ? std::min<Word>(call.arguments[2], 3) : 3);
    default: return 0;
    }
}

void writeBeginning(const Invocation& call, Word time) {
    const Function& function = call.function;
    std::array<Word, 2 + record::mostArguments> words{time, function.kinds};
    std::ranges::copy(call.arguments, words.begin() + 2);
    write(record::Entry::Begin, static_cast<std::uint8_t>(function.call),
          std::span(words).first(2 + function.count));
    for (std::size_t place = 0; place < function.count; ++place) {
        if (function.roles[place] != Role::Plain && call.arguments[place] != 0)
            writePointee(place, call.as<const void*>(place), pointeeBytes(call, place));
    }
    const auto pointee = [&](std::size_t place, std::size_t size) {
        writePointee(place, call.as<const void*>(place), size);
    };
    // A handle is read first, since a released one may crash the driver. The lowest page is never an address.
    if (call.is(Call::clSetKernelArg) && call.arguments[2] == sizeof(void*) && call.arguments[3] >= 4096)
        pointee(3, sizeof(void*));
    if (call.is(Call::clCreateProgramWithSource)) writeSources(call);
    if (call.is(Call::clCreateSubBuffer) && call.arguments[2] == CL_BUFFER_CREATE_TYPE_REGION)
        pointee(3, sizeof(cl_buffer_region));
    if (call.is(Call::clCreateImage, Call::clCreateImage2D, Call::clCreateImage3D))
        pointee(2, sizeof(cl_image_format));
    if (call.is(Call::clCreateImage)) pointee(3, offsetof(cl_image_desc, image_depth));
}

/// What is safe to read only once the driver has accepted it, or has written it.
void writeOutputs(const Invocation& call) {
    constexpr Word longestValue = 65536;
    const std::size_t count = call.function.count;
    if (call.is(Call::clSetKernelArg) && call.arguments[2] != sizeof(void*))
        writePointee(3, call.as<const void*>(3), std::min(call.arguments[2], longestValue));
    if (call.is(Call::clCreateKernelsInProgram)) {
        cl_kernel room = nullptr;
        const auto kernels = kernelsMadeBy(call, room);
        writePointee(2, kernels.data(), kernels.size_bytes());
    }
    // These may hand back an object that the program has released, and that another keeps alive.
    if (call.is(Call::clGetCommandQueueInfo, Call::clGetMemObjectInfo, Call::clGetImageInfo,
                Call::clGetSamplerInfo, Call::clGetProgramInfo, Call::clGetKernelInfo,
                Call::clGetEventInfo) &&
        call.arguments[count - 3] == sizeof(void*))
        writePointee(count - 2, call.as<const void*>(count - 2), sizeof(void*));
}

/// Returns the event that the program was given, and the ticket of its timing.
std::pair<Word, Word> makeCommand(Invocation& call, std::size_t eventAt, Word time) {
    auto* wanted = call.as<cl_event*>(eventAt);
    bool timed = false;
    guarded([&] { timed = isWorthTiming(call, time); });
    cl_event own = nullptr;
    Arguments changed = call.arguments;
    if (timed && !wanted) changed[eventAt] = toWord(&own);
    call.make(changed);
    if (call.status != CL_SUCCESS) return {};
    cl_event event = wanted ? *wanted : own;
    Word ticket = 0;
    if (timed && event && (!wanted || next().clRetainEvent(event) == CL_SUCCESS))
        guarded([&] { ticket = awaitTimes(call.as<cl_command_queue>(0), event); });
    return {wanted ? toWord(event) : 0, ticket};
}

bool mayHaveWaited(const Invocation& call) {
    return call.is(Call::clFinish, Call::clWaitForEvents) ||
           (!record::isLaunch(call.function.call) &&
            call.function.last(Role::NewEvent) < call.function.count);
}

}  // namespace

void Invocation::make(Arguments changed) {
    const std::size_t statusAt = function.returnsStatus ? function.count : function.last(Role::Status);
    cl_int own = CL_SUCCESS;
    if (statusAt < function.count && changed[statusAt] == 0) changed[statusAt] = toWord(&own);
    result = function.invoke(changed);
    if (function.returnsStatus) status = fromWord<cl_int>(result);
    // Some drivers leave the status alone when they succeed.
    if (statusAt < function.count)
        status = result == 0 || is(Call::clLinkProgram) ? *fromWord<cl_int*>(changed[statusAt]) : CL_SUCCESS;
}

Word perform(const Function& function, const Arguments& arguments) {
    Invocation call{function, arguments};
    cl_uint kernelCount = 0;
    if (call.is(Call::clCreateKernelsInProgram) && arguments[3] == 0 && arguments[2] != 0)
        call.arguments[3] = toWord(&kernelCount);
    const Word time = now();
    guarded([&] {
        writeBeginning(call, time);
        describeBefore(call);
        if (call.is(Call::clReleaseCommandQueue, Call::clReleaseContext)) collectTimes();
        if (isCapturing()) captureBefore(call);
    });

    std::pair<Word, Word> command;
    if (const std::size_t eventAt = function.last(Role::NewEvent); eventAt < function.count) {
        command = makeCommand(call, eventAt, time);
    } else if (!makeWithProfiling(call)) {
        call.make(call.arguments);
    }

    guarded([&] {
        if (call.status == CL_SUCCESS) writeOutputs(call);
        write(record::Entry::End, 0,
              std::array{now(), toWord(call.status), call.result, command.first, command.second});
        describeAfter(call);
        if (isCapturing()) followForCapture(call);
        if (command.second != 0 || mayHaveWaited(call)) collectTimes();
    });
    return call.result;
}

}  // namespace clscope::layer
