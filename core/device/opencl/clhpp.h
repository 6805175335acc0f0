#pragma once

#include "core/device/opencl/api.h"
#include "core/model/cause.h"

// 120 and 110 is the pair that survives an OpenCL 1.1 driver. Newer calls go through api().
// Do not use getInfo, which trusts the driver's sizes, or the Program constructors that build,
// which pass -cl-std=CL2.0.
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 110
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>

namespace clscope::opencl {

inline void require(cl_int status, const char* call) {
    if (status != CL_SUCCESS) throw cl::Error(status, call);
}

/// "clFinish failed with CL_OUT_OF_RESOURCES (-5)". An error with no code is a call that gave null.
std::string describe(const cl::Error& error);

Cause causeOf(const cl::Error& error);

}  // namespace clscope::opencl
