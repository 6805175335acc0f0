#pragma once

#include <cstddef>

// What the faulty driver says and does, for it and for the tests that expect it.

namespace clscope::faults {

constexpr const char* hostileName =
    "=1+1 <script>alert(\"x\")</script> 'q',| */ \x1b[31m\x1b]0;title\x07 \xff\xfe %n \\ ?\?/\n# heading";
constexpr const char* unterminatedVendor = "No terminator";
constexpr const char* junkMark = "JUNK";
constexpr unsigned oddWidthValue = 4096;
constexpr double delaySeconds = 0.0025;
constexpr double longDelaySeconds = 0.04;
constexpr std::size_t manyDevices = 64;
constexpr std::size_t largestRealGroup = 16;
constexpr std::size_t largestRealBuffer = std::size_t{16} << 20U;
/// Every byte of the device's UUID.
constexpr unsigned char uuidByte = 0xA7;

}  // namespace clscope::faults
