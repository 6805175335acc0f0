#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/text.h"

// OpenCL's enumerations and bit fields. They are spelt out here because the installed headers
// may be older than the driver, and because the app must not include OpenCL at all.

namespace clscope::catalog {

/// A family of constants.
enum class Set : std::uint8_t {
    None,
    DeviceType,
    FpConfig,
    CacheType,
    LocalMemoryType,
    Execution,
    Queue,
    Svm,
    SvmArm,
    SvmType,
    Atomic,
    FpAtomic,
    Enqueue,
    Partition,
    Affinity,
    PartitionExt,
    AffinityExt,
    Terminate,
    TerminateArm,
    SchedulingArm,
    SchedulingImg,
    MemoryImg,
    UsmIntel,
    FeatureIntel,
    DotProduct,
    DotAcceleration,
    SemaphoreType,
    ExternalHandle,
    CommandBuffer,
    CommandBufferPlatform,
    MutableDispatch,
    KernelClock,
    ChannelOrder,
    ChannelType,
    MemoryAccess,
    ImageType,
    Addressing,
    Filter,
};

/// The constant's name, or its value in hexadecimal when it has none.
std::string constantName(Set set, std::uint64_t value);
/// The inverse of constantName().
std::optional<std::uint64_t> constantValue(Set set, std::string_view name);
/// The name of each bit that is set.
Strings bitNames(Set set, std::uint64_t bits);
/// "CL_FP_ROUND_TO_NEAREST" as "round to nearest".
std::string constantLabel(Set set, std::string_view name);

}  // namespace clscope::catalog
