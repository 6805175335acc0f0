#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace clscope {

/// A version of OpenCL, OpenCL C or SPIR-V.
struct Version {
    unsigned major = 0;
    unsigned minor = 0;

    auto operator<=>(const Version&) const = default;
};

/// The first "major.minor" in `text`, as in "OpenCL 3.0 CUDA".
std::optional<Version> findVersion(std::string_view text);
std::string toText(Version version);
/// A cl_version, which packs three numbers, as "3.0.0".
std::string packedVersionText(std::uint64_t packed);
/// The value of CL_TARGET_OPENCL_VERSION that selects `version`.
unsigned targetMacro(Version version);

}  // namespace clscope
