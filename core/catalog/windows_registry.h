#pragma once

#include <string_view>

// Where Windows lists OpenCL drivers, and why the loader passes an entry over. core/install writes these
// into a driver's `registeredBy` and `detail`, and core/analysis chooses its advice by them.

namespace clscope::catalog::registry {

/// Each value's name is a library, and its data a DWORD of 0.
inline constexpr const char* vendorsKey = R"(HKLM\SOFTWARE\Khronos\OpenCL\Vendors)";
/// The same key as 32-bit programs see it.
inline constexpr const char* vendorsKey32 = R"(HKLM\SOFTWARE\WOW6432Node\Khronos\OpenCL\Vendors)";
/// A value, in the key of a display adapter's driver, whose data is a library.
inline constexpr const char* adapterValue = "OpenCLDriverName";
inline constexpr const char* adapterValue32 = "OpenCLDriverNameWow";
/// The app package that holds Microsoft's OpenCLOn12.
inline constexpr const char* mappingLayers = "Microsoft.D3DMappingLayers_8wekyb3d8bbwe";

constexpr bool serves32BitPrograms(std::string_view registeredBy) {
    return registeredBy == vendorsKey32 || registeredBy.ends_with(adapterValue32);
}

// Each begins a clause about the loader.
inline constexpr const char* turnedOff = "it takes any data but 0 to mean off";
inline constexpr const char* wrongType = "it passes over a value of the wrong type";
inline constexpr const char* stopsEarly = "it stops reading that key at a value too long for a DWORD";
inline constexpr const char* awaitsRestart = "it passes over a device that awaits a restart";
inline constexpr const char* otherView = "in 64-bit programs it does not look there";

}  // namespace clscope::catalog::registry
