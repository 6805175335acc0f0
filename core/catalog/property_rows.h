#pragma once

#include "core/catalog/properties.h"

// Shorthand for the rows of the property tables.

namespace clscope::catalog::rows {

using enum Group;

constexpr Condition since(unsigned major, unsigned minor) {
    return {.since = Version{major, minor}};
}
constexpr Condition with(std::string_view extension) {
    return {.extension = extension};
}
constexpr Type bits(Set set) {
    return {.layout = Layout::Bits, .set = set};
}
constexpr Type oneOf(Set set) {
    return {.layout = Layout::Enum, .set = set};
}
constexpr Type listOf(Set set, Layout layout = Layout::Enums) {
    return {.layout = layout, .set = set};
}
constexpr Type integer(Unit unit = Unit::Count) {
    return {.layout = Layout::UInt, .unit = unit};
}
constexpr Type longer(Unit unit = Unit::Count) {
    return {.layout = Layout::ULong, .unit = unit};
}
constexpr Type size(Unit unit = Unit::Count) {
    return {.layout = Layout::Size, .unit = unit};
}

inline constexpr Condition always = since(1, 0);
inline constexpr Condition versioned = since(3, 0).orWith("cl_khr_extended_versioning");
inline constexpr Type flag{Layout::Bool};
inline constexpr Type text{Layout::Text};
inline constexpr Type words{Layout::Words};
inline constexpr Type namedVersions{Layout::NamedVersions};

std::span<const Property> platform();
std::span<const Property> core();
std::span<const Property> fromExtensions();

}  // namespace clscope::catalog::rows
