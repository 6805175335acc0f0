#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

namespace clscope {

using Strings = std::vector<std::string>;
template <class Value>
using Dictionary = std::map<std::string, Value, std::less<>>;

std::string formatArguments(fmt::string_view format, fmt::format_args arguments);

/// fmt::format, compiled once instead of in every file. It ignores the locale, which Qt changes.
template <class... Args>
std::string formatText(fmt::format_string<const Args&...> format, const Args&... args) {
    return formatArguments(format, fmt::make_format_args(args...));
}

template <class Range, class Item>
bool includes(const Range& range, const Item& item) {
    return std::find(std::begin(range), std::end(range), item) != std::end(range);
}

template <class Item>
void appendOnce(std::vector<Item>& items, const Item& item) {
    if (!includes(items, item)) items.push_back(item);
}

template <class Item>
void appendAll(std::vector<Item>& items, const std::vector<Item>& more) {
    items.insert(items.end(), more.begin(), more.end());
}

bool contains(std::string_view text, std::string_view part);
bool containsIgnoringCase(std::string_view text, std::string_view part);
std::string lowerCase(std::string_view text);
std::string upperCase(std::string_view text);
std::string capitalised(std::string text);
std::string_view trimmed(std::string_view text);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

/// The trimmed, non-empty pieces between any of the `separators`.
Strings split(std::string_view text, std::string_view separators);
/// Every line, empty ones too, without its ending.
Strings lines(std::string_view text);
std::string join(const Strings& parts, std::string_view separator);
/// Those that are not empty, as "a · b".
std::string dotted(Strings parts);
/// "a", "a and b", "a, b and c"; beyond `most` items, "a, b and 3 more".
std::string listed(const Strings& items, std::size_t most = 8);
/// "1 device", "2 devices".
std::string counted(std::size_t count, std::string_view noun);
/// What follows the last slash or backslash.
std::string fileName(std::string_view path);

/// The whole of `text` as a decimal number, or a hexadecimal one after "0x".
std::optional<std::uint64_t> parseUnsigned(std::string_view text);
std::optional<double> parseReal(std::string_view text);

}  // namespace clscope
