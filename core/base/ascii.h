#pragma once

// Unlike <cctype>, these ignore the locale, which Qt changes.

namespace clscope {

constexpr bool isAlphanumeric(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

/// Whether it can be part of a C identifier.
constexpr bool isWordCharacter(char c) {
    return isAlphanumeric(c) || c == '_';
}

}  // namespace clscope
