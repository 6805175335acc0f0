#include <array>

#include "core/catalog/property_rows.h"

namespace clscope::catalog::rows {
namespace {

// clang-format off
constexpr auto platformTable = std::to_array<Property>({
    {"CL_PLATFORM_NAME", 0x0902, Identity, text, always,
     "Platform name", "What programs match on to choose a driver."},
    {"CL_PLATFORM_VENDOR", 0x0903, Identity, text, always,
     "Platform vendor", "The maker of the driver, and so the place to report its faults."},
    {"CL_PLATFORM_VERSION", 0x0901, Identity, text, always,
     "Platform version", "No function newer than this may be called on the platform."},
    {"CL_PLATFORM_NUMERIC_VERSION", 0x0906, Identity, integer(Unit::Version), versioned,
     "Platform version as a number", "The same version, in a form that needs no parsing."},
    {"CL_PLATFORM_PROFILE", 0x0900, Identity, text, always,
     "Platform profile", "An embedded platform may have no compiler."},
    {"CL_PLATFORM_ICD_SUFFIX_KHR", 0x0920, Identity, text, with("cl_khr_icd"),
     "ICD suffix", "The loader sends extension functions with this ending to this driver."},
    {"CL_PLATFORM_UNLOADABLE_KHR", 0x0921, Identity, flag, with("cl_khr_icd_unloadable"),
     "Can be unloaded", "Whether the loader may close the driver's library."},
    {"CL_PLATFORM_HOST_TIMER_RESOLUTION", 0x0905, Hardware, longer(Unit::Nanoseconds), since(2, 1),
     "Host timer resolution", "Zero means that device and host clocks cannot be matched."},
    {"CL_PLATFORM_MAX_KEYS_AMD", 0x403C, Hardware, size(), with("cl_amd_object_metadata").perhaps(),
     "Max metadata keys", "How many values a program can attach to an OpenCL object."},
    {"CL_PLATFORM_SVM_TYPE_CAPABILITIES_KHR", 0x0909, Memory, listOf(Set::SvmType, Layout::BitsList), with("cl_khr_unified_svm"),
     "Platform's unified SVM types", "The kinds of shared allocation that some device here offers."},
    {"CL_PLATFORM_COMMAND_BUFFER_CAPABILITIES_KHR", 0x0908, Queues, bits(Set::CommandBufferPlatform), with("cl_khr_command_buffer_multi_device"),
     "Command buffers across devices", "Whether recorded commands can span devices or move between them."},
    {"CL_PLATFORM_SEMAPHORE_TYPES_KHR", 0x2036, Sharing, listOf(Set::SemaphoreType), with("cl_khr_semaphore"),
     "Platform's semaphore types", "The kinds that every device here has."},
    {"CL_PLATFORM_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR", 0x2037, Sharing, listOf(Set::ExternalHandle), with("cl_khr_external_semaphore"),
     "Semaphores the platform imports", "The kinds that every device here can wait for."},
    {"CL_PLATFORM_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR", 0x2038, Sharing, listOf(Set::ExternalHandle), with("cl_khr_external_semaphore"),
     "Semaphores the platform exports", "The kinds that every device here can hand to another API."},
    {"CL_PLATFORM_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR", 0x2044, Sharing, listOf(Set::ExternalHandle), with("cl_khr_external_memory"),
     "Memory the platform imports", "The kinds that every device here can use without a copy."},
    {"CL_PLATFORM_EXTENSIONS", 0x0904, Extensions, words, always,
     "Platform extensions", "Without cl_khr_icd among them, loaders pass the driver over."},
    {"CL_PLATFORM_EXTENSIONS_WITH_VERSION", 0x0907, Extensions, namedVersions, versioned,
     "Platform extension versions", "Provisional extensions change between versions."},
});
// clang-format on

}  // namespace

std::span<const Property> platform() {
    return platformTable;
}

}  // namespace clscope::catalog::rows
