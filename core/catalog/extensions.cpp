#include "core/catalog/extensions.h"

#include "core/model/answers.h"

namespace clscope::catalog {

std::string extensionOwner(std::string_view name) {
    static const Dictionary<std::string> owners{
        {"khr", "Khronos"}, {"ext", "Multi-vendor"}, {"nv", "NVIDIA"},     {"amd", "AMD"},
        {"intel", "Intel"}, {"arm", "Arm"},          {"qcom", "Qualcomm"}, {"img", "Imagination"},
        {"apple", "Apple"}, {"pocl", "PoCL"}};
    const Strings words = split(lowerCase(name), "_");
    const auto found = owners.find(words.size() > 1 ? words[1] : "");
    return found == owners.end() ? "Other" : found->second;
}

std::string describeExtension(std::string_view name) {
    static const Dictionary<std::string> descriptions{
        {"cl_khr_3d_image_writes", "Kernels can write 3D images."},
        {"cl_khr_byte_addressable_store", "Kernels can store values smaller than 32 bits."},
        {"cl_khr_command_buffer", "Commands can be recorded once and replayed cheaply."},
        {"cl_khr_create_command_queue", "Queues can be created with a property list before OpenCL 2.0."},
        {"cl_khr_d3d10_sharing", "Buffers and textures can be shared with Direct3D 10."},
        {"cl_khr_d3d11_sharing", "Buffers and textures can be shared with Direct3D 11."},
        {"cl_khr_depth_images", "Images can hold depth values."},
        {"cl_khr_device_uuid", "The device has an identifier that other APIs share."},
        {"cl_khr_egl_image", "EGL images can be used as OpenCL images."},
        {"cl_khr_expect_assume", "Kernels can give the optimiser hints."},
        {"cl_khr_extended_bit_ops", "Kernels can insert, extract and reverse bits."},
        {"cl_khr_extended_versioning", "Versions can be queried as numbers before OpenCL 3.0."},
        {"cl_khr_external_memory", "Memory from Vulkan and other APIs can be imported."},
        {"cl_khr_external_semaphore", "Semaphores can be shared with Vulkan and other APIs."},
        {"cl_khr_fp16", "Kernels can compute with half."},
        {"cl_khr_fp64", "Kernels can compute with double."},
        {"cl_khr_gl_event", "OpenGL fences can be waited for as events."},
        {"cl_khr_gl_sharing", "Buffers and textures can be shared with OpenGL."},
        {"cl_khr_global_int32_base_atomics", "Atomic add and exchange on 32-bit integers in global memory."},
        {"cl_khr_global_int32_extended_atomics",
         "Atomic min, max and bit operations on 32-bit integers in global memory."},
        {"cl_khr_icd", "The driver can be found through an ICD loader."},
        {"cl_khr_il_program", "SPIR-V can be loaded before OpenCL 2.1."},
        {"cl_khr_image2d_from_buffer", "A buffer can be viewed as a 2D image without a copy."},
        {"cl_khr_initialize_memory", "Local and private memory can be cleared before each kernel."},
        {"cl_khr_int64_base_atomics", "Atomic add and exchange on 64-bit integers."},
        {"cl_khr_int64_extended_atomics", "Atomic min, max and bit operations on 64-bit integers."},
        {"cl_khr_integer_dot_product", "Kernels have dot products of 8-bit integers."},
        {"cl_khr_kernel_clock", "Kernels can read a clock."},
        {"cl_khr_local_int32_base_atomics", "Atomic add and exchange on 32-bit integers in local memory."},
        {"cl_khr_local_int32_extended_atomics",
         "Atomic min, max and bit operations on 32-bit integers in local memory."},
        {"cl_khr_mipmap_image", "Images can have mipmap levels."},
        {"cl_khr_mipmap_image_writes", "Kernels can write mipmap levels."},
        {"cl_khr_pci_bus_info", "The device tells its PCI address."},
        {"cl_khr_priority_hints", "Queues can be given a priority."},
        {"cl_khr_semaphore", "Queues can signal each other with reusable semaphores."},
        {"cl_khr_spir", "Binaries in SPIR, the forerunner of SPIR-V, can be loaded."},
        {"cl_khr_spirv_queries", "The device lists the SPIR-V extensions and capabilities that it takes."},
        {"cl_khr_srgb_image_writes", "Kernels can write sRGB images."},
        {"cl_khr_subgroup_ballot", "Work-items in a sub-group can gather each other's votes."},
        {"cl_khr_subgroup_shuffle", "Work-items in a sub-group can exchange values directly."},
        {"cl_khr_subgroups", "Kernels can work on sub-groups, the work-items that run in step."},
        {"cl_khr_suggested_local_work_size", "The driver can say which local size it would choose."},
        {"cl_khr_terminate_context", "A context can be ended with its work unfinished."},
        {"cl_khr_throttle_hints", "Queues can trade speed for power."},
        {"cl_ext_cxx_for_opencl", "The driver compiles C++ for OpenCL from source."},
        {"cl_ext_device_fission", "The device can be split before OpenCL 1.2."},
        {"cl_ext_float_atomics", "Atomic operations on floating-point values."},
        {"cl_amd_device_attribute_query", "The device tells AMD-specific details of its hardware."},
        {"cl_amd_fp64", "Kernels can use double, with fewer guarantees than cl_khr_fp64 gives."},
        {"cl_intel_required_subgroup_size", "A kernel can insist on a sub-group size."},
        {"cl_intel_subgroups", "Sub-groups, with shuffles and block reads, from OpenCL 1.2 on."},
        {"cl_intel_unified_shared_memory", "Pointer-based allocations, as SYCL uses."},
        {"cl_nv_compiler_options", "The compiler takes -cl-nv- options, such as a register limit."},
        {"cl_nv_device_attribute_query", "The device tells NVIDIA-specific details of its hardware."},
        {"__opencl_c_3d_image_writes", "Kernels can write 3D images."},
        {"__opencl_c_atomic_order_acq_rel", "Atomics can have acquire and release ordering."},
        {"__opencl_c_atomic_order_seq_cst", "Atomics can be sequentially consistent."},
        {"__opencl_c_atomic_scope_all_devices", "Atomics can be seen by the host and other devices."},
        {"__opencl_c_atomic_scope_device", "Atomics can be seen across the whole device."},
        {"__opencl_c_device_enqueue", "Kernels can launch kernels."},
        {"__opencl_c_fp64", "Kernels can compute with double."},
        {"__opencl_c_generic_address_space", "A pointer need not name its address space."},
        {"__opencl_c_images", "Kernels can use images."},
        {"__opencl_c_int64", "Kernels can compute with long."},
        {"__opencl_c_pipes", "Kernels can use pipes."},
        {"__opencl_c_program_scope_global_variables", "Programs can have global variables."},
        {"__opencl_c_read_write_images", "One kernel can both read and write an image."},
        {"__opencl_c_subgroups", "Kernels can work on sub-groups."},
        {"__opencl_c_work_group_collective_functions",
         "Kernels have reductions and scans across a work-group."},
    };
    if (const auto found = descriptions.find(name); found != descriptions.end()) return found->second;
    if (name.starts_with("__opencl_c")) return "An optional feature of OpenCL C 3.0.";
    const std::string owner = extensionOwner(name);
    return owner == "Other" ? "A vendor's own extension." : owner + " extension.";
}

}  // namespace clscope::catalog
