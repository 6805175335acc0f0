#pragma once

#include "core/catalog/properties.h"

namespace clscope::importing {

/// Longer text is no property's value.
inline constexpr std::size_t longestValue = 32768;

/// A value as any of the tools prints it, in the form that exploring gives. Nothing unless all of the text
/// is understood and the value is exact: "6143 MB" is not.
std::optional<PropertyValue> parseValue(const catalog::Property& property, std::string_view text);

/// The same for the layouts that hold OpenCL's constants, by name, by number or in a tool's own words.
std::optional<PropertyValue> parseConstants(const catalog::Property& property, std::string_view text);

/// The numbers in "1024x1024x64", "4 / 4 (n/a)" or "16384x16384 pixels".
std::optional<Numbers> parseNumbers(std::string_view text);

/// Whether a line holds nothing but more of a list of names, or of names with versions.
bool continuesList(catalog::Layout layout, std::string_view line);

/// The domain, if it is given, then the bus, the device and the function.
std::optional<Numbers> parsePciAddress(std::string_view text);

/// The code in clinfo's "<function:12: get NAME : error -30>".
std::optional<int> errorIn(std::string_view text);

}  // namespace clscope::importing
