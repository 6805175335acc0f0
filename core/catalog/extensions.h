#pragma once

#include <string>
#include <string_view>

namespace clscope::catalog {

/// What an extension or an OpenCL C feature gives, in a sentence. For one that is not in the
/// table, the sentence says only whose it is.
std::string describeExtension(std::string_view name);

/// "Khronos", "NVIDIA", "Multi-vendor", from the extension's prefix.
std::string extensionOwner(std::string_view name);

}  // namespace clscope::catalog
