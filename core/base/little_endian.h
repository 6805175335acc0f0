#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace clscope {

/// The number that is `width` bytes long at `at`; 0 where that is not wholly within `bytes`.
constexpr std::uint64_t readLittleEndian(std::string_view bytes, std::size_t at, std::size_t width) {
    if (at > bytes.size() || width > bytes.size() - at) return 0;
    std::uint64_t value = 0;
    while (width-- > 0) value = (value << 8U) | static_cast<unsigned char>(bytes[at + width]);
    return value;
}

inline std::string littleEndian(std::uint64_t value, std::size_t width) {
    std::string bytes;
    for (; width > 0; --width, value >>= 8U) bytes += static_cast<char>(value);
    return bytes;
}

}  // namespace clscope
