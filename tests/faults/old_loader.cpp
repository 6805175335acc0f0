// A loader that exports OpenCL 1.MINOR_VERSION and nothing newer. The system's loader does its work.

#include <cstdint>

#include <dlfcn.h>

namespace {

using Word = std::uintptr_t;

template <class... Words>
Word forward(const char* name, Words... words) {
    static void* const system = dlopen(SYSTEM_LOADER, RTLD_NOW | RTLD_LOCAL);
    return reinterpret_cast<Word (*)(Words...)>(dlsym(system, name))(words...);
}

}  // namespace

// An OpenCL 1.x function takes at most 14 integers or pointers, and the calling conventions of Linux ignore
// any that are passed in excess, so one signature serves them all.
#define EXPORT(name)                                                                                    \
    extern "C" [[gnu::visibility("default")]] Word name(Word a, Word b, Word c, Word d, Word e, Word f, \
                                                        Word g, Word h, Word i, Word j, Word k, Word l, \
                                                        Word m, Word n) {                               \
        return forward(#name, a, b, c, d, e, f, g, h, i, j, k, l, m, n);                                \
    }

EXPORT(clGetPlatformIDs)
EXPORT(clGetPlatformInfo)
EXPORT(clGetDeviceIDs)
EXPORT(clGetDeviceInfo)
EXPORT(clCreateContext)
EXPORT(clCreateContextFromType)
EXPORT(clRetainContext)
EXPORT(clReleaseContext)
EXPORT(clGetContextInfo)
EXPORT(clCreateCommandQueue)
EXPORT(clRetainCommandQueue)
EXPORT(clReleaseCommandQueue)
EXPORT(clGetCommandQueueInfo)
EXPORT(clSetCommandQueueProperty)
EXPORT(clCreateBuffer)
EXPORT(clCreateImage2D)
EXPORT(clCreateImage3D)
EXPORT(clRetainMemObject)
EXPORT(clReleaseMemObject)
EXPORT(clGetSupportedImageFormats)
EXPORT(clGetMemObjectInfo)
EXPORT(clGetImageInfo)
EXPORT(clCreateSampler)
EXPORT(clRetainSampler)
EXPORT(clReleaseSampler)
EXPORT(clGetSamplerInfo)
EXPORT(clCreateProgramWithSource)
EXPORT(clCreateProgramWithBinary)
EXPORT(clRetainProgram)
EXPORT(clReleaseProgram)
EXPORT(clBuildProgram)
EXPORT(clUnloadCompiler)
EXPORT(clGetProgramInfo)
EXPORT(clGetProgramBuildInfo)
EXPORT(clCreateKernel)
EXPORT(clCreateKernelsInProgram)
EXPORT(clRetainKernel)
EXPORT(clReleaseKernel)
EXPORT(clSetKernelArg)
EXPORT(clGetKernelInfo)
EXPORT(clGetKernelWorkGroupInfo)
EXPORT(clWaitForEvents)
EXPORT(clGetEventInfo)
EXPORT(clRetainEvent)
EXPORT(clReleaseEvent)
EXPORT(clGetEventProfilingInfo)
EXPORT(clFlush)
EXPORT(clFinish)
EXPORT(clEnqueueReadBuffer)
EXPORT(clEnqueueWriteBuffer)
EXPORT(clEnqueueCopyBuffer)
EXPORT(clEnqueueReadImage)
EXPORT(clEnqueueWriteImage)
EXPORT(clEnqueueCopyImage)
EXPORT(clEnqueueCopyImageToBuffer)
EXPORT(clEnqueueCopyBufferToImage)
EXPORT(clEnqueueMapBuffer)
EXPORT(clEnqueueMapImage)
EXPORT(clEnqueueUnmapMemObject)
EXPORT(clEnqueueNDRangeKernel)
EXPORT(clEnqueueTask)
EXPORT(clEnqueueNativeKernel)
EXPORT(clEnqueueMarker)
EXPORT(clEnqueueWaitForEvents)
EXPORT(clEnqueueBarrier)
EXPORT(clGetExtensionFunctionAddress)

EXPORT(clCreateSubBuffer)
EXPORT(clSetMemObjectDestructorCallback)
EXPORT(clCreateUserEvent)
EXPORT(clSetUserEventStatus)
EXPORT(clSetEventCallback)
EXPORT(clEnqueueReadBufferRect)
EXPORT(clEnqueueWriteBufferRect)
EXPORT(clEnqueueCopyBufferRect)

#if MINOR_VERSION >= 2
EXPORT(clCreateSubDevices)
EXPORT(clRetainDevice)
EXPORT(clReleaseDevice)
EXPORT(clCreateImage)
EXPORT(clCreateProgramWithBuiltInKernels)
EXPORT(clCompileProgram)
EXPORT(clLinkProgram)
EXPORT(clUnloadPlatformCompiler)
EXPORT(clGetKernelArgInfo)
EXPORT(clEnqueueFillBuffer)
EXPORT(clEnqueueFillImage)
EXPORT(clEnqueueMigrateMemObjects)
EXPORT(clEnqueueMarkerWithWaitList)
EXPORT(clEnqueueBarrierWithWaitList)
EXPORT(clGetExtensionFunctionAddressForPlatform)
#endif
