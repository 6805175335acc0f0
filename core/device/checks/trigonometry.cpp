#include "core/device/checks/trigonometry.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace clscope::checks {
namespace {

/// The bit of 2/pi that is worth 2 to the power of -`place`, as far as the largest double needs.
std::uint64_t bitOfTwoOverPi(int place) {
    static constexpr auto words = std::to_array<std::uint32_t>(
        {0xA2F9836E, 0x4E441529, 0xFC2757D1, 0xF534DDC0, 0xDB629599, 0x3C439041, 0xFE5163AB, 0xDEBBC561,
         0xB7246E3A, 0x424DD2E0, 0x06492EEA, 0x09D1921C, 0xFE1DEB1C, 0xB129A73E, 0xE88235F5, 0x2EBB4484,
         0xE99C7026, 0xB45F7E41, 0x3991D639, 0x835339F4, 0x9C845F8B, 0xBDF9283B, 0x1FF897FF, 0xDE05980F,
         0xEF2F118B, 0x5A0A6D1F, 0x6D367ECF, 0x27CB09B7, 0x4F463F66, 0x9E5FEA2D, 0x7527BAC7, 0xEBE5F17B,
         0x3D0739F7, 0x8A5292EA, 0x6BFB5FB1, 0x1F8D5D08, 0x56033046});
    if (place < 1) return 0;
    const auto index = static_cast<unsigned>(place - 1);
    return (words.at(index / 32) >> (31 - (index % 32))) & 1U;
}

/// The sine of `x`, which is 1 or more, after `quarters` more quarter turns. It is Payne and Hanek's
/// reduction: the earlier bits of 2/pi only add whole turns, and the later ones are too small to count.
long double sineAfterQuarters(long double x, unsigned quarters) {
    int exponent = 0;
    const auto mantissa = static_cast<std::uint64_t>(std::ldexp(std::frexp(x, &exponent), 53));
    exponent -= 53;

    // x * 2/pi in binary, from its 190th place after the point up to its two places before it.
    constexpr int places = 190;
    std::array<bool, places> fraction{};
    std::uint64_t carry = 0;
    for (int i = 0; i < places + 2; ++i, carry >>= 1U) {
        carry += mantissa * bitOfTwoOverPi(exponent + places - i);
        if (i < places) fraction.at(i) = (carry & 1U) != 0;
        if (i >= places) quarters += static_cast<unsigned>(carry & 1U) << static_cast<unsigned>(i - places);
    }

    // From the nearest quarter turn, so that a small angle keeps its digits.
    const bool roundUp = fraction.back();
    long double rest = 0;
    for (const bool bit : fraction) rest = (rest + (bit == roundUp ? 0 : 1)) / 2;
    const long double angle = (roundUp ? -rest : rest) * std::numbers::pi_v<long double> / 2;
    quarters += roundUp ? 1 : 0;
    const long double value = quarters % 2 == 0 ? std::sin(angle) : std::cos(angle);
    return quarters % 4 < 2 ? value : -value;
}

bool needsReducing(long double x) {
    return std::isfinite(x) && std::abs(x) >= 1;
}

}  // namespace

long double referenceSine(long double x) {
    if (!needsReducing(x)) return std::sin(x);
    return sineAfterQuarters(std::abs(x), x < 0 ? 2 : 0);
}

long double referenceCosine(long double x) {
    return needsReducing(x) ? sineAfterQuarters(std::abs(x), 1) : std::cos(x);
}

}  // namespace clscope::checks
