#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace clscope {

/// An enumeration gets its JSON names from an overload of `namesOf`, listed in the enumerators' order.
template <class... Names>
constexpr auto enumNames(Names... names) {
    return std::array<std::string_view, sizeof...(Names)>{names...};
}

template <class Enum>
constexpr std::string_view nameOf(Enum value) {
    return namesOf(value).at(static_cast<std::size_t>(value));
}

template <class Enum>
constexpr std::optional<Enum> enumNamed(std::string_view name) {
    const auto names = namesOf(Enum{});
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (names.at(i) == name) return static_cast<Enum>(i);
    }
    return std::nullopt;
}

}  // namespace clscope
