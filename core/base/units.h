#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

namespace clscope {

inline constexpr std::uint64_t kibi = 1024;
inline constexpr std::uint64_t mebi = 1024 * kibi;
inline constexpr std::uint64_t gibi = 1024 * mebi;

/// Three significant digits and no exponent: "65.9", "435", "3,230".
std::string formatFigure(double value);
/// "65,536".
std::string formatCount(std::uint64_t count);
/// Sizes are binary: "48 KiB", "79.2 GiB".
std::string formatBytes(double bytes);
std::string formatBytes(std::unsigned_integral auto bytes) {
    return formatBytes(static_cast<double>(bytes));
}

/// A decimal multiple of a base unit, such as 1e9 and "GB/s".
struct Scale {
    double factor = 1;
    std::string unit;
};

/// The multiple of `unit` that suits `value`. Memory rates stop at GB/s, as the field quotes them.
Scale scaleFor(double value, std::string_view unit);
/// "65.9 TFLOP/s", "15.3 µs". The unit "B" is a size, and an empty one a count.
std::string formatQuantity(double value, std::string_view unit);

}  // namespace clscope
