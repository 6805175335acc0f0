#pragma once

#include <functional>

#include "core/base/result.h"
#include "core/base/text.h"

namespace clscope::scenario {

/// What the #line directives call the file that includes the others.
inline constexpr std::string_view mainFileName = "<kernel>";

struct Header {
    /// The same by whatever name it is included.
    std::string identity;
    std::string text;
};

/// `includer` is the identity of the header that asks, and empty for the main file. `name` is empty where
/// a macro gives it. With nothing, the #include stays.
using FindHeader = std::function<std::optional<Header>(const std::string& name, const std::string& includer)>;

/// Puts each header in the place of its #include, so that the compiler needs no file, and keeps the lines'
/// numbers. The error is a clause.
Result<std::string> withHeaders(const std::string& source, const FindHeader& find);

/// The header, empty for the main file, and the number there, of a line of what withHeaders() gave.
std::pair<std::string, std::uint64_t> originOf(std::string_view source, std::uint64_t line);

/// Whether a build option makes the compiler read other files.
bool namesPath(std::string_view option);

}  // namespace clscope::scenario
