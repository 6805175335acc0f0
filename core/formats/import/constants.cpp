// OpenCL's constants as other tools spell them.

#include <array>

#include "core/base/ascii.h"
#include "core/formats/import/values.h"
#include "core/formats/import/words.h"

namespace clscope::importing {
namespace {

using catalog::Layout;
using catalog::Set;

struct Spelling {
    Set set;
    std::string_view words;
    std::uint64_t value;
};

// A bit's name, and its label in the catalogue, need no row.
// clang-format off
constexpr auto spellings = std::to_array<Spelling>({
    {Set::CacheType, "None", 0}, {Set::CacheType, "Read-Only", 1}, {Set::CacheType, "Read/Write", 2},
    {Set::LocalMemoryType, "None", 0}, {Set::LocalMemoryType, "Local", 1},
    {Set::LocalMemoryType, "Scratchpad", 1}, {Set::LocalMemoryType, "Global", 2},
    {Set::Partition, "equally", 0x1086}, {Set::Partition, "by counts", 0x1087},
    {Set::Partition, "by affinity domain", 0x1088}, {Set::Partition, "by names (Intel)", 0x4052},
    {Set::Partition, "CL_DEVICE_PARTITION_BY_NAMES_INTEL_EXT", 0x4052},
    {Set::PartitionExt, "equally", 0x4050}, {Set::PartitionExt, "by counts", 0x4051},
    {Set::PartitionExt, "by names (Intel)", 0x4052}, {Set::PartitionExt, "by affinity domain", 0x4053},
    {Set::AffinityExt, "L1 cache", 1}, {Set::AffinityExt, "L2 cache", 2}, {Set::AffinityExt, "L3 cache", 3},
    {Set::AffinityExt, "L4 cache", 4}, {Set::AffinityExt, "NUMA", 0x10},
    {Set::AffinityExt, "next fissionable", 0x100},
    {Set::Atomic, "relaxed", 1}, {Set::Atomic, "acquire/release", 2}, {Set::Atomic, "sequentially-consistent", 4},
    {Set::Atomic, "work-item scope", 8}, {Set::Atomic, "work-group scope", 16}, {Set::Atomic, "device scope", 32},
    {Set::Atomic, "all-devices scope", 64},
    {Set::Enqueue, "replaceable default queue", 2},
    {Set::FpConfig, "denorms", 1}, {Set::FpConfig, "INF-quietNaNs", 2},
    {Set::MutableDispatch, "Local Offset", 2},
    {Set::TerminateArm, "Controlled Success", 1}, {Set::TerminateArm, "Controlled Failurure", 2},
    {Set::UsmIntel, "USM access", 1}, {Set::UsmIntel, "USM atomic access", 2},
    {Set::UsmIntel, "USM concurrent access", 4}, {Set::UsmIntel, "USM concurrent atomic access", 8},
    {Set::SemaphoreType, "Binary", 1},
    {Set::ExternalHandle, "Opaque FD", 0x2060}, {Set::ExternalHandle, "Opaqe Win32", 0x2061},
    {Set::ExternalHandle, "Opaque Win32", 0x2061}, {Set::ExternalHandle, "Opaque Win32 KMT", 0x2062},
    {Set::ExternalHandle, "DMA buffer", 0x2067},
    {Set::ExternalHandle, "semaphore Opaque FD", 0x2055}, {Set::ExternalHandle, "semaphore Opaque Win32", 0x2056},
    {Set::ExternalHandle, "semaphore Opaque Win32 KMT", 0x2057}, {Set::ExternalHandle, "semaphore Sync FD", 0x2058},
    {Set::ExternalHandle, "semaphore D3D12 Fence", 0x2059},
});
// clang-format on

std::string squeezed(std::string_view words) {
    std::string letters = lowerCase(words);
    std::erase_if(letters, [](char c) { return !isAlphanumeric(c); });
    return letters;
}

std::optional<std::uint64_t> constantFor(Set set, std::string_view words) {
    static const auto known = [] {
        std::map<std::pair<Set, std::string>, std::uint64_t> all;
        for (const Spelling& each : spellings) all[{each.set, squeezed(each.words)}] = each.value;
        for (const catalog::Property& property : catalog::deviceProperties()) {
            if (property.type.layout != Layout::Bits) continue;
            for (unsigned bit = 0; bit < 32; ++bit) {
                const std::string name = catalog::constantName(property.type.set, 1ULL << bit);
                all[{property.type.set, squeezed(catalog::constantLabel(property.type.set, name))}] = 1ULL
                                                                                                      << bit;
            }
        }
        return all;
    }();
    if (words == "None" || words == "CL_NONE") return 0;
    const auto found = known.find({set, squeezed(words)});
    return found == known.end() ? catalog::constantValue(set, words) : found->second;
}

std::optional<Numbers> constantsIn(const catalog::Property& property, std::string_view text) {
    const Set set = property.type.set;
    // Memory and semaphores have handles of the same names.
    const bool ofSemaphores = set == Set::ExternalHandle && contains(property.name, "SEMAPHORE");
    Numbers values;
    for (const std::string& phrase : split(text, ",|")) {
        if (const auto whole = constantFor(set, ofSemaphores ? "semaphore " + phrase : phrase)) {
            values.push_back(*whole);
            continue;
        }
        for (const std::string& word : split(phrase, blanks)) {
            const auto value = constantFor(set, word);
            if (!value) return std::nullopt;
            values.push_back(*value);
        }
    }
    return values;
}

}  // namespace

std::optional<PropertyValue> parseConstants(const catalog::Property& property, std::string_view text) {
    const catalog::Type type = property.type;
    const auto values = text.size() < 1024 ? constantsIn(property, text) : std::nullopt;
    if (!values) return std::nullopt;
    if (type.layout == Layout::Enum) {
        if (values->size() != 1) return std::nullopt;
        return catalog::constantName(type.set, values->front());
    }
    std::uint64_t bits = 0;
    Strings names;
    for (const std::uint64_t value : *values) {
        bits |= value;
        if (value != 0) names.push_back(catalog::constantName(type.set, value));
    }
    if (type.set == Set::DeviceType && bits == 0) return std::nullopt;
    return type.layout == Layout::Bits ? catalog::bitNames(type.set, bits) : names;
}

}  // namespace clscope::importing
