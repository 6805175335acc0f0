#include "core/catalog/variables.h"

#include <array>

namespace clscope::catalog {

const Variable* findVariable(std::string_view name) {
    using enum Effect;
    static constexpr auto table = std::to_array<Variable>({
        {"OCL_ICD_VENDORS", Hides, "replaces the system's list of drivers"},
        {"OPENCL_VENDOR_PATH", Hides, "replaces the system's folder of drivers"},
        {"CUDA_VISIBLE_DEVICES", Hides, "limits which NVIDIA GPUs are seen"},
        {"ROCR_VISIBLE_DEVICES", Hides, "limits which AMD GPUs are seen"},
        {"GPU_DEVICE_ORDINAL", Hides, "limits which AMD GPUs are seen"},
        {"ZE_AFFINITY_MASK", Hides, "limits which Intel GPUs are seen"},
        {"POCL_DEVICES", Hides, "chooses which of PoCL's devices exist"},
        {"OCL_ICD_FILENAMES", Alters, "adds drivers ahead of the system's, for loaders that read it"},
        {"OPENCL_LAYERS", Alters, "puts layers between programs and drivers"},
        {"OCL_ICD_PLATFORM_SORT", Alters, "changes the order of platforms"},
        {"OCL_ICD_DEFAULT_PLATFORM", Alters, "changes the default platform"},
        {"POCL_MAX_WORK_GROUP_SIZE", Alters, "lowers PoCL's work-group limit"},
        {"POCL_MEMORY_LIMIT", Alters, "lowers the memory that PoCL reports"},
        {"POCL_MAX_PTHREAD_COUNT", Alters, "sets how many cores PoCL uses"},
        {"POCL_CPU_MAX_CU_COUNT", Alters, "sets how many cores PoCL uses"},
        {"POCL_EXTRA_BUILD_FLAGS", Alters, "adds options to every PoCL build"},
        {"GPU_MAX_ALLOC_PERCENT", Alters, "changes AMD's limit on one buffer"},
        {"GPU_SINGLE_ALLOC_PERCENT", Alters, "changes AMD's limit on one buffer"},
        {"GPU_MAX_HEAP_SIZE", Alters, "changes the memory that AMD's driver reports"},
        {"GPU_MAX_WORKGROUP_SIZE", Alters, "changes AMD's work-group limit"},
        {"HSA_OVERRIDE_GFX_VERSION", Alters, "makes ROCm treat the GPU as another model"},
        {"RUSTICL_FEATURES", Alters, "turns on Rusticl's unfinished features"},
        {"RUSTICL_DEVICE_TYPE", Alters, "changes the type that Rusticl's devices report"},
        {"RUSTICL_CL_VERSION", Alters, "changes the version that Rusticl reports"},
        {"OverrideDefaultFP64Settings", Alters, "makes Intel GPUs claim emulated doubles"},
        {"NEOReadDebugKeys", Alters, "makes Intel's GPU driver obey its debugging variables"},
        {"OCL_ICD_"},
        {"POCL_"},
        {"RUSTICL_"},
        {"CLOVER_"},
        {"LP_CL"},
        {"OCLGRIND_"},
        {"IGC_"},
        {"CL_CONFIG_"},
        {"NVIDIA_VISIBLE_DEVICES"},
        {"NVIDIA_DRIVER_CAPABILITIES"},
        {"LD_LIBRARY_PATH"},
        {"LD_PRELOAD"},
        {"CONDA_PREFIX"},
    });
    for (const Variable& variable : table) {
        if (variable.name.ends_with('_') ? name.starts_with(variable.name) : name == variable.name)
            return &variable;
    }
    return nullptr;
}

}  // namespace clscope::catalog
