#include <array>

#include "core/catalog/tasks.h"

namespace clscope::catalog {

std::span<const CheckInfo> checks() {
    static constexpr auto table = std::to_array<CheckInfo>({
        {"kernel.run", "Runs a kernel", "run a simple kernel",
         "Builds a small integer kernel, runs it on 256 items and compares every result.",
         "OpenCL API specification, Creating Program Objects; Executing Kernels"},
        {"kernel.long_loop", "Long loops", "finish a long loop",
         "One work-item runs a loop of 100,000 turns, counting them and hashing as it goes.",
         "OpenCL C specification, The OpenCL C Programming Language: loops are those of C99, with no limit "
         "on their turns"},
        {"kernel.printf", "printf", "print from a kernel",
         "Prints an int, a float, a string, a vector and a long, each by itself, and compares the text.",
         "OpenCL C specification, printf"},
        {"kernel.vector_load", "Vector loads and stores", "load and store vectors",
         "Moves floats through vload4 and vstore4 at an address that is not aligned to the vector.",
         "OpenCL C specification, Vector Data Load and Store Functions"},
        {"workgroup.sweep", "Work-group sizes", "run the work-group sizes that it promises",
         "Runs a reduction in local memory at the powers of two, the limits, odd sizes and 2D and 3D shapes. "
         "Only sizes within the kernel's own limit are judged.",
         "OpenCL API specification, Executing Kernels; CL_KERNEL_WORK_GROUP_SIZE"},
        {"image.write_2d", "2D image write", "write a 2D image",
         "Writes an RGBA pattern, different in each channel, with write_imagef, and compares every pixel on "
         "the host.",
         "OpenCL C specification, Built-in Image Write Functions; Conversion Rules"},
        {"image.write_3d", "3D image write", "write a 3D image",
         "Writes the same pattern to each slice of a 3D image, and compares every pixel on the host.",
         "OpenCL C specification, 3D Image Writes; Built-in Image Write Functions"},
        {"image.read_write", "Read-write images", "read and write one image in a kernel",
         "One kernel reads each pixel of a read_write image and writes back its inverse.",
         "OpenCL C specification, Access Qualifiers"},
        {"image.formats", "Image formats", "write and read back every image format that it lists",
         "Writes each listed 2D read-write format in one kernel and reads it back in another, comparing each "
         "channel, and the values given for absent channels.",
         "OpenCL API specification, Querying List of Supported Image Formats. OpenCL C specification, "
         "Built-in Image Read Functions; Conversion Rules"},
        {"fp64.arithmetic", "Double arithmetic", "compute in double precision",
         "Adds, subtracts and multiplies values whose results differ in single precision, and wants every "
         "bit right.",
         "OpenCL C specification, Double-Precision Floating-Point; Relative Error as ULPs"},
        {"fp64.math", "Double math functions", "compute double-precision functions accurately",
         "Measures the error of eleven functions in ULPs, on 4,096 seeded inputs each and on special values.",
         "OpenCL C specification, Relative Error as ULPs; Edge Case Behavior"},
        {"fp32.math", "Float math functions", "compute single-precision functions accurately",
         "Measures the error of eleven functions in ULPs, on 4,096 seeded inputs each and on special values.",
         "OpenCL C specification, Relative Error as ULPs; Edge Case Behavior"},
        {"fp32.denormals", "Float denormals", "keep denormal floats",
         "Adds and multiplies where an operand or the result is below the smallest normal float.",
         "OpenCL C specification, INF, NaN and Denormalized Numbers"},
        {"fp16.arithmetic", "Half arithmetic", "compute in half precision",
         "Multiplies and adds half values whose results are exact.",
         "OpenCL C specification, Half-Precision Floating-Point"},
        {"fp16.math", "Half math functions", "compute half-precision functions accurately",
         "Measures the error of eleven functions in ULPs, on 4,096 seeded inputs each and on special values.",
         "OpenCL C specification, Half-Precision Floating-Point; Relative Error as ULPs"},
        {"atomics.int32", "32-bit atomics", "run 32-bit atomics",
         "1,024 work-items increment, add to and take the maximum of shared counters.",
         "OpenCL C specification, Atomic Functions"},
        {"atomics.int64", "64-bit atomics", "run 64-bit atomics",
         "1,024 work-items add to shared counters that pass 2^32.",
         "OpenCL C specification, Atomic Functions; cl_khr_int64_base_atomics"},
        {"subgroups.reduce", "Sub-group reduction", "reduce across a sub-group",
         "Compares sub_group_reduce_add with a sum that the same work-items take through local memory.",
         "OpenCL C specification, Sub-Group Functions"},
        {"memory.max_alloc", "Largest buffer", "allocate a buffer far below its stated limit",
         "Creates the largest buffer claimed, or as much as free memory allows, and writes and reads both of "
         "its ends.",
         "OpenCL API specification, Creating Buffer Objects; CL_DEVICE_MAX_MEM_ALLOC_SIZE"},
        {"memory.svm", "Shared virtual memory", "share virtual memory with the host",
         "Fills a coarse-grained SVM allocation on the host, changes it in a kernel and reads it back.",
         "OpenCL API specification, Shared Virtual Memory"},
        {"timer.profiling", "Event timer", "time a kernel with its event timer",
         "After a warm-up, compares a long kernel's event times with the host's clock. Only a tenfold gap, "
         "five times running, is a fault.",
         "OpenCL API specification, Profiling Operations on Memory Objects and Kernels"},
        {"language.c1_1", "OpenCL C 1.1", "compile OpenCL C 1.1",
         "Builds with -cl-std=CL1.1 and runs a kernel that uses three-component vectors.",
         "OpenCL API specification, Options Controlling the OpenCL C Version"},
        {"language.c1_2", "OpenCL C 1.2", "compile OpenCL C 1.2",
         "Builds with -cl-std=CL1.2 and runs a kernel that uses popcount and a static function.",
         "OpenCL API specification, Options Controlling the OpenCL C Version"},
        {"language.c2_0", "OpenCL C 2.0", "compile OpenCL C 2.0",
         "Builds with -cl-std=CL2.0 and runs a kernel that uses generic pointers and ctz.",
         "OpenCL API specification, Options Controlling the OpenCL C Version"},
        {"language.c3_0", "OpenCL C 3.0", "compile OpenCL C 3.0",
         "Builds with -cl-std=CL3.0 and runs a kernel that uses ctz and get_global_linear_id.",
         "OpenCL API specification, Options Controlling the OpenCL C Version"},
        {"language.cpp", "C++ for OpenCL", "compile C++ for OpenCL",
         "Builds with -cl-std=CLC++ and runs a kernel that uses a class template.",
         "OpenCL API specification, C++ for OpenCL; cl_ext_cxx_for_opencl"},
        {"language.spirv", "SPIR-V", "run a SPIR-V module",
         "Loads and runs one small module as each SPIR-V version from 1.0 to 1.6. Only the versions claimed "
         "are judged.",
         "OpenCL API specification, Creating Program Objects; CL_DEVICE_IL_VERSION"},
    });
    return table;
}

}  // namespace clscope::catalog
