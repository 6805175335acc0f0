#include "core/catalog/api_functions.h"

namespace clscope::catalog {

const std::vector<ApiRelease>& apiReleases() {
    // clang-format off
    static const std::vector<ApiRelease> releases{
        {{1, 0}, {"clGetPlatformIDs", "clGetPlatformInfo", "clGetDeviceIDs", "clGetDeviceInfo"}},
        {{1, 1}, {"clCreateSubBuffer", "clSetMemObjectDestructorCallback", "clCreateUserEvent",
                  "clSetUserEventStatus", "clSetEventCallback", "clEnqueueReadBufferRect",
                  "clEnqueueWriteBufferRect", "clEnqueueCopyBufferRect"}},
        {{1, 2}, {"clCreateSubDevices", "clRetainDevice", "clReleaseDevice", "clCreateImage",
                  "clCreateProgramWithBuiltInKernels", "clCompileProgram", "clLinkProgram",
                  "clUnloadPlatformCompiler", "clGetKernelArgInfo", "clEnqueueFillBuffer",
                  "clEnqueueFillImage", "clEnqueueMigrateMemObjects", "clEnqueueMarkerWithWaitList",
                  "clEnqueueBarrierWithWaitList", "clGetExtensionFunctionAddressForPlatform"}},
        {{2, 0}, {"clCreateCommandQueueWithProperties", "clCreatePipe", "clGetPipeInfo", "clSVMAlloc",
                  "clSVMFree", "clCreateSamplerWithProperties", "clSetKernelArgSVMPointer",
                  "clSetKernelExecInfo", "clEnqueueSVMFree", "clEnqueueSVMMemcpy", "clEnqueueSVMMemFill",
                  "clEnqueueSVMMap", "clEnqueueSVMUnmap"}},
        {{2, 1}, {"clSetDefaultDeviceCommandQueue", "clGetDeviceAndHostTimer", "clGetHostTimer",
                  "clCreateProgramWithIL", "clCloneKernel", "clGetKernelSubGroupInfo",
                  "clEnqueueSVMMigrateMem"}},
        {{2, 2}, {"clSetProgramSpecializationConstant", "clSetProgramReleaseCallback"}},
        {{3, 0}, {"clSetContextDestructorCallback", "clCreateBufferWithProperties",
                  "clCreateImageWithProperties"}},
        {{3, 1}, {"clGetKernelSuggestedLocalWorkSize"}},
    };
    // clang-format on
    return releases;
}

}  // namespace clscope::catalog
