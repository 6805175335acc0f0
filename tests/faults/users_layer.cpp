// A layer of the user's own, which a trace must keep.

#define CL_TARGET_OPENCL_VERSION 300
#include <cstdio>

#include <CL/cl_icd.h>

namespace {

const cl_icd_dispatch* below = nullptr;

template <class... Arguments>
cl_int announce(Arguments... arguments) {
    std::fputs("the user's layer saw a launch\n", stderr);
    return below->clEnqueueNDRangeKernel(arguments...);
}

}  // namespace

extern "C" [[gnu::visibility("default")]] cl_int clGetLayerInfo(cl_uint /*name*/, std::size_t /*room*/,
                                                                void* value, std::size_t* /*size*/) {
    *static_cast<cl_uint*>(value) = 100;
    return CL_SUCCESS;
}

extern "C" [[gnu::visibility("default")]] cl_int clInitLayer(cl_uint /*count*/, const cl_icd_dispatch* target,
                                                             cl_uint* ownCount, const cl_icd_dispatch** own) {
    static cl_icd_dispatch table{};
    table.clEnqueueNDRangeKernel = announce;
    below = target;
    *ownCount = sizeof table / sizeof(void*);
    *own = &table;
    return CL_SUCCESS;
}
