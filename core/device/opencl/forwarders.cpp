// The functions that CLHPP calls by name, passed on to the table. The symbols are hidden, so no
// driver binds to them.

#include "core/device/opencl/api.h"

using clscope::opencl::api;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): Khronos's names are in another style.

#define CLSCOPE_FORWARD_COUNTING(Kind, Handle)          \
    cl_int CL_API_CALL clRetain##Kind(Handle handle) {  \
        return api().clRetain##Kind(handle);            \
    }                                                   \
    cl_int CL_API_CALL clRelease##Kind(Handle handle) { \
        return api().clRelease##Kind(handle);           \
    }

CLSCOPE_FORWARD_COUNTING(Context, cl_context)
CLSCOPE_FORWARD_COUNTING(CommandQueue, cl_command_queue)
CLSCOPE_FORWARD_COUNTING(MemObject, cl_mem)
CLSCOPE_FORWARD_COUNTING(Program, cl_program)
CLSCOPE_FORWARD_COUNTING(Kernel, cl_kernel)
CLSCOPE_FORWARD_COUNTING(Event, cl_event)

// Only root devices are used. They are not counted, and a 1.1 driver has no such function.
cl_int CL_API_CALL clReleaseDevice(cl_device_id /*device*/) {
    return CL_SUCCESS;
}

// Nothing calls these three. An unoptimised build keeps CLHPP's unused static helpers, which name them.
cl_int CL_API_CALL clGetPlatformInfo(cl_platform_id /*platform*/, cl_platform_info /*name*/, size_t /*room*/,
                                     void* /*value*/, size_t* /*size*/) {
    return CL_INVALID_OPERATION;
}

cl_int CL_API_CALL clGetDeviceInfo(cl_device_id /*device*/, cl_device_info /*name*/, size_t /*room*/,
                                   void* /*value*/, size_t* /*size*/) {
    return CL_INVALID_OPERATION;
}

cl_int CL_API_CALL clGetContextInfo(cl_context /*context*/, cl_context_info /*name*/, size_t /*room*/,
                                    void* /*value*/, size_t* /*size*/) {
    return CL_INVALID_OPERATION;
}

cl_mem CL_API_CALL clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host,
                                  cl_int* status) {
    return api().clCreateBuffer(context, flags, size, host, status);
}

cl_kernel CL_API_CALL clCreateKernel(cl_program program, const char* name, cl_int* status) {
    return api().clCreateKernel(program, name, status);
}

cl_int CL_API_CALL clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
    return api().clSetKernelArg(kernel, index, size, value);
}

cl_int CL_API_CALL clFinish(cl_command_queue queue) {
    return api().clFinish(queue);
}

cl_int CL_API_CALL clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                                       size_t size, void* host, cl_uint waits, const cl_event* waitList,
                                       cl_event* event) {
    return api().clEnqueueReadBuffer(queue, buffer, blocking, offset, size, host, waits, waitList, event);
}

cl_int CL_API_CALL clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                        size_t offset, size_t size, const void* host, cl_uint waits,
                                        const cl_event* waitList, cl_event* event) {
    return api().clEnqueueWriteBuffer(queue, buffer, blocking, offset, size, host, waits, waitList, event);
}

void* CL_API_CALL clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                     cl_map_flags flags, size_t offset, size_t size, cl_uint waits,
                                     const cl_event* waitList, cl_event* event, cl_int* status) {
    return api().clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, size, waits, waitList, event,
                                    status);
}

cl_int CL_API_CALL clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                          const size_t* offset, const size_t* global, const size_t* local,
                                          cl_uint waits, const cl_event* waitList, cl_event* event) {
    return api().clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits, waitList,
                                        event);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
