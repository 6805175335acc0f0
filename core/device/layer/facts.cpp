// Only objects that the driver has just made or accepted are asked about, since asking about any other
// could crash a program that would have lived.

#include <set>

#include "core/device/layer/parts.h"

namespace clscope::layer {
namespace {

using Questions = std::initializer_list<std::pair<Fact, cl_uint>>;

struct Described {
    std::mutex mutex;
    std::set<cl_device_id> devices;
};

template <class Item>
std::vector<Item> itemsIn(const std::string& bytes) {
    std::vector<Item> items(bytes.size() / sizeof(void*));
    std::copy_n(bytes.data(), items.size() * sizeof(void*), reinterpret_cast<char*>(items.data()));
    return items;
}

void writeAnswers(auto* function, auto* object, Questions questions) {
    for (const auto& [fact, name] : questions)
        writeFact(fact, toWord(object), 0, ask(function, object, name));
}

void describeDevice(cl_device_id device) {
    {
        auto& described = stateOf<Described>();
        const std::scoped_lock lock(described.mutex);
        if (!device || !described.devices.insert(device).second) return;
    }
    writeAnswers(next().clGetDeviceInfo, device,
                 {{Fact::Version, CL_DEVICE_VERSION},
                  {Fact::Name, CL_DEVICE_NAME},
                  {Fact::Type, CL_DEVICE_TYPE},
                  {Fact::MostGroup, CL_DEVICE_MAX_WORK_GROUP_SIZE},
                  {Fact::MostItems, CL_DEVICE_MAX_WORK_ITEM_SIZES},
                  {Fact::LocalBytes, CL_DEVICE_LOCAL_MEM_SIZE},
                  {Fact::LargestBuffer, CL_DEVICE_MAX_MEM_ALLOC_SIZE},
                  {Fact::MemoryBytes, CL_DEVICE_GLOBAL_MEM_SIZE},
                  {Fact::SharesMemory, CL_DEVICE_HOST_UNIFIED_MEMORY},
                  {Fact::Alignment, CL_DEVICE_MEM_BASE_ADDR_ALIGN},
                  {Fact::MostWidth, CL_DEVICE_IMAGE2D_MAX_WIDTH},
                  {Fact::MostHeight, CL_DEVICE_IMAGE2D_MAX_HEIGHT}});
    auto* platform = askFor<cl_platform_id>(next().clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
    if (!platform) return;
    writeFact(Fact::PlatformName, toWord(device), 0,
              ask(next().clGetPlatformInfo, platform, CL_PLATFORM_NAME));
    writeFact(Fact::PlatformVersion, toWord(device), 0,
              ask(next().clGetPlatformInfo, platform, CL_PLATFORM_VERSION));
}

void describeContext(cl_context context) {
    const std::string devices = ask(next().clGetContextInfo, context, CL_CONTEXT_DEVICES);
    for (cl_device_id device : itemsIn<cl_device_id>(devices)) describeDevice(device);
    writeFact(Fact::Devices, toWord(context), 0, devices);
}

std::vector<cl_device_id> devicesOf(cl_program program) {
    return itemsIn<cl_device_id>(ask(next().clGetProgramInfo, program, CL_PROGRAM_DEVICES));
}

cl_build_status buildStatus(cl_program program, cl_device_id device) {
    return askFor<cl_build_status>(next().clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_STATUS);
}

void describeKernel(cl_kernel kernel) {
    writeAnswers(next().clGetKernelInfo, kernel,
                 {{Fact::Name, CL_KERNEL_FUNCTION_NAME}, {Fact::ArgumentCount, CL_KERNEL_NUM_ARGS}});
    auto* program = askFor<cl_program>(next().clGetKernelInfo, kernel, CL_KERNEL_PROGRAM);
    if (!program) return;
    for (cl_device_id device : devicesOf(program)) {
        if (buildStatus(program, device) != CL_BUILD_SUCCESS) continue;
        for (const auto& [fact, name] : Questions{{Fact::MostGroup, CL_KERNEL_WORK_GROUP_SIZE},
                                                  {Fact::RequiredGroup, CL_KERNEL_COMPILE_WORK_GROUP_SIZE},
                                                  {Fact::LocalBytes, CL_KERNEL_LOCAL_MEM_SIZE}})
            writeFact(fact, toWord(kernel), toWord(device),
                      ask(next().clGetKernelWorkGroupInfo, kernel, device, name));
    }
}

/// An OpenCL 1.1 driver has no function for it, and only some others answer.
void describeArguments(cl_kernel kernel) {
    auto* program = askFor<cl_program>(next().clGetKernelInfo, kernel, CL_KERNEL_PROGRAM);
    if (!program) return;
    for (cl_device_id device : devicesOf(program)) {
        if (ask(next().clGetDeviceInfo, device, CL_DEVICE_VERSION) < "OpenCL 1.2") return;
    }
    const auto count = askFor<cl_uint>(next().clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS);
    for (cl_uint index = 0; index < count; ++index) {
        for (const auto& [fact, name] : Questions{{Fact::ArgumentName, CL_KERNEL_ARG_NAME},
                                                  {Fact::ArgumentType, CL_KERNEL_ARG_TYPE_NAME}})
            writeFact(fact, toWord(kernel), index, ask(next().clGetKernelArgInfo, kernel, index, name));
    }
}

void describeMemory(cl_mem memory) {
    writeAnswers(next().clGetMemObjectInfo, memory,
                 {{Fact::Size, CL_MEM_SIZE}, {Fact::Flags, CL_MEM_FLAGS}, {Fact::Type, CL_MEM_TYPE}});
    const auto type = askFor<cl_mem_object_type>(next().clGetMemObjectInfo, memory, CL_MEM_TYPE);
    if (type <= CL_MEM_OBJECT_BUFFER || type >= CL_MEM_OBJECT_PIPE) return;
    writeAnswers(next().clGetImageInfo, memory,
                 {{Fact::Format, CL_IMAGE_FORMAT},
                  {Fact::PixelBytes, CL_IMAGE_ELEMENT_SIZE},
                  {Fact::Width, CL_IMAGE_WIDTH},
                  {Fact::Height, CL_IMAGE_HEIGHT},
                  {Fact::Depth, CL_IMAGE_DEPTH}});
}

void describeLogs(cl_program program) {
    for (cl_device_id device : devicesOf(program)) {
        if (buildStatus(program, device) != CL_BUILD_SUCCESS)
            writeFact(Fact::BuildLog, toWord(program), toWord(device),
                      ask(next().clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG));
    }
}

void describeFailure(const Invocation& call) {
    const auto failed = [&](auto... codes) { return ((call.status == codes) || ...); };
    if (call.is(Call::clLinkProgram) && call.result != 0) describeLogs(fromWord<cl_program>(call.result));
    if (record::handleAt(call.function.kinds, 0) == Handle::Program) {
        auto* program = call.as<cl_program>(0);
        if (failed(CL_BUILD_PROGRAM_FAILURE, CL_COMPILE_PROGRAM_FAILURE, CL_INVALID_BUILD_OPTIONS,
                   CL_INVALID_COMPILER_OPTIONS, CL_INVALID_PROGRAM_EXECUTABLE))
            describeLogs(program);
        if (failed(CL_INVALID_KERNEL_NAME))
            writeAnswers(next().clGetProgramInfo, program, {{Fact::KernelNames, CL_PROGRAM_KERNEL_NAMES}});
    }
    if (call.is(Call::clSetKernelArg) &&
        failed(CL_INVALID_ARG_SIZE, CL_INVALID_ARG_VALUE, CL_INVALID_MEM_OBJECT))
        describeArguments(call.as<cl_kernel>(0));
    if (record::isLaunch(call.function.call) && failed(CL_INVALID_KERNEL_ARGS))
        describeArguments(call.as<cl_kernel>(1));
}

}  // namespace

std::span<const cl_kernel> kernelsMadeBy(const Invocation& call, cl_kernel& room) {
    if (call.status != CL_SUCCESS) return {};
    if (call.is(Call::clCreateKernelsInProgram) && call.arguments[2] != 0)
        return {call.as<cl_kernel*>(2), std::min(call.as<cl_uint>(1), *call.as<cl_uint*>(3))};
    room = fromWord<cl_kernel>(call.result);
    return {&room, call.function.result() == Handle::Kernel && room ? 1U : 0U};
}

void describeBefore(const Invocation& call) {
    // These can come before any context, and crash a driver that is too old for them.
    if (call.is(Call::clRetainDevice, Call::clCreateSubDevices)) describeDevice(call.as<cl_device_id>(0));
}

void describeAfter(const Invocation& call) {
    if (call.status != CL_SUCCESS) {
        describeFailure(call);
        return;
    }
    cl_kernel room = nullptr;
    for (cl_kernel kernel : kernelsMadeBy(call, room)) describeKernel(kernel);
    if (call.result == 0) return;
    switch (call.function.result()) {
    case Handle::Context: describeContext(fromWord<cl_context>(call.result)); break;
    case Handle::Memory: describeMemory(fromWord<cl_mem>(call.result)); break;
    case Handle::Queue:
        describeDevice(call.as<cl_device_id>(1));
        writeAnswers(next().clGetCommandQueueInfo, fromWord<cl_command_queue>(call.result),
                     {{Fact::Properties, CL_QUEUE_PROPERTIES}});
        break;
    case Handle::Sampler:
        writeAnswers(next().clGetSamplerInfo, fromWord<cl_sampler>(call.result),
                     {{Fact::Normalized, CL_SAMPLER_NORMALIZED_COORDS},
                      {Fact::Addressing, CL_SAMPLER_ADDRESSING_MODE},
                      {Fact::Filter, CL_SAMPLER_FILTER_MODE}});
        break;
    default: break;
    }
}

}  // namespace clscope::layer
