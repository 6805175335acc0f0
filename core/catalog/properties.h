#pragma once

#include "core/base/version.h"
#include "core/catalog/constants.h"
#include "core/model/answers.h"

namespace clscope::catalog {

enum class Group : std::uint8_t {
    Identity,
    Language,
    Hardware,
    Execution,
    Memory,
    Numbers,
    Vectors,
    Images,
    Atomics,
    Queues,
    Partitioning,
    Sharing,
    Media,
    Extensions,
};
std::string_view groupLabel(Group group);

/// How an answer's bytes are laid out.
enum class Layout : std::uint8_t {
    Bool,
    UInt,
    ULong,
    Size,
    Text,
    /// A string of names between spaces or semicolons.
    Words,
    Sizes,
    UInts,
    Enum,
    Bits,
    /// Arrays of constants as wide as a cl_uint, a pointer and a cl_ulong.
    Enums,
    Partitions,
    LongEnums,
    BitsList,
    NamedVersions,
    TextPointers,
    Uuid,
    Luid,
    Handle,
    Handles,
    PciBusInfo,
    TopologyAmd,
    DotAcceleration,
    QueueFamilies,
};

enum class Unit : std::uint8_t {
    Count,
    Bytes,
    Kibibytes,
    Bits,
    Megahertz,
    Nanoseconds,
    Pixels,
    Celsius,
    Hex,
    Version
};

struct Type {
    Layout layout = Layout::UInt;
    Unit unit = Unit::Count;
    Set set = Set::None;
};

/// When a property may be asked: from a version on, or with an extension.
struct Condition {
    std::optional<Version> since;
    std::string_view extension;
    /// The query is undocumented, or came with a later revision of its extension, so a refusal
    /// only means that it does not apply.
    bool mayRefuse = false;

    [[nodiscard]] constexpr Condition orWith(std::string_view name) const { return {since, name, mayRefuse}; }
    [[nodiscard]] constexpr Condition perhaps() const { return {since, extension, true}; }
};

struct Property {
    std::string_view name;
    std::uint32_t id = 0;
    Group group = Group::Identity;
    Type type;
    Condition condition;
    std::string_view label;
    /// Why anyone cares, in a sentence.
    std::string_view why;
};

std::span<const Property> platformProperties();
std::span<const Property> deviceProperties();
/// A device's one property that only a built kernel can answer.
const Property& kernelMultipleProperty();

/// Finds a property by its core name or any other, such as CL_DEVICE_UUID_KHR. Null when unknown.
const Property* findProperty(std::string_view name);

}  // namespace clscope::catalog
