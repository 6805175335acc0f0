#include "core/formats/import/values.h"

#include <array>

#include "core/base/ascii.h"
#include "core/base/units.h"
#include "core/formats/import/words.h"

namespace clscope::importing {
namespace {

using catalog::Layout;
using catalog::Unit;

/// Without what stands in round brackets, as in "49152 (48KiB)". Nothing if one is left open.
std::optional<std::string> withoutAsides(std::string_view text) {
    std::string rest;
    int depth = 0;
    for (const char c : text) {
        if (c == '(') ++depth;
        if (depth == 0) rest += c;
        if (c == ')' && depth > 0) --depth;
    }
    return depth == 0 ? std::optional(rest) : std::nullopt;
}

bool isUnit(std::string_view word, Unit unit) {
    const std::string lower = lowerCase(word);
    if (lower.empty()) return true;
    switch (unit) {
    case Unit::Bytes: return lower == "bytes" || lower == "byte" || lower == "b";
    case Unit::Bits: return lower == "bits" || lower == "bit";
    case Unit::Megahertz: return lower == "mhz";
    case Unit::Nanoseconds: return lower == "ns" || lower == "nanoseconds";
    // clinfo calls an alignment in pixels "bytes", and prints it unchanged.
    case Unit::Pixels: return lower == "pixels" || lower == "px" || lower == "bytes";
    case Unit::Celsius: return lower == "c";
    default: return lower == "images";
    }
}

std::optional<std::uint64_t> parseNumber(std::string_view given, Unit unit) {
    const auto bare = withoutAsides(given);
    if (!bare) return std::nullopt;
    std::string_view text = trimmed(*bare);
    if (text.starts_with("0x") || text.starts_with("0X")) return parseUnsigned(text);
    if (unit == Unit::Hex && text.ends_with('h'))
        return parseUnsigned(formatText("0x{}", text.substr(0, text.size() - 1)));
    const std::string_view figure = takeAny(text, "0123456789,");
    const auto number = parseUnsigned(replaced(figure, ",", ""));
    if (!number || !isUnit(trimmed(text), unit)) return std::nullopt;
    return !contains(figure, ",") || figure == formatCount(*number) ? number : std::nullopt;
}

std::optional<PropertyValue> parseFlag(std::string_view text) {
    const std::string word = lowerCase(text);
    if (includes(std::array{"yes", "true", "cl_true", "1", "little", "little-endian"}, word)) return true;
    if (includes(std::array{"no", "false", "cl_false", "0", "big", "big-endian"}, word)) return false;
    return std::nullopt;
}

/// An extension, a feature or a built-in kernel, as no word of a sentence is.
bool isListedName(std::string_view word) {
    const auto fits = [](char c) { return isWordCharacter(c) || c == '.' || c == '-'; };
    return word.size() > 2 && isWordCharacter(word.front()) && isWordCharacter(word.back()) &&
           word.find_first_of("_.") != std::string_view::npos && !word.starts_with("CL_") &&
           std::ranges::all_of(word, fits);
}

Strings namesIn(std::string_view text) {
    Strings names = split(text, " \t;,");
    // A list's bullets.
    std::erase_if(names, [](const std::string& name) { return name == "-" || name == "*"; });
    return names;
}

std::optional<PropertyValue> parseNames(const catalog::Property& property, std::string_view text) {
    if (text.ends_with('_')) return std::nullopt;
    Strings names = namesIn(text);
    if (property.group != catalog::Group::Extensions) {
        const auto isName = [](const std::string& name) { return isWordCharacter(name.front()); };
        return std::ranges::all_of(names, isName) ? std::optional<PropertyValue>(names) : std::nullopt;
    }
    // An empty list would deny a device every feature, and is far more often a list that was lost.
    const bool lost = names.empty() && property.name == "CL_DEVICE_EXTENSIONS";
    if (lost || !std::ranges::all_of(names, isListedName)) return std::nullopt;
    return names;
}

bool isVersionAside(std::string_view word) {
    return word.starts_with('(') && word.ends_with(')') && numbersIn(word).size() == 3;
}

/// "name 0x400000 (1.0.0)" or "name:0x400000", any number of times. A name may have blanks in it.
std::optional<PropertyValue> parseNamedVersions(std::string_view text) {
    std::vector<NamedVersion> entries;
    Strings name;
    for (const std::string& word : split(replaced(text, "0x", " 0x"), " \t:")) {
        const auto packed = word.starts_with("0x") || word == "0" ? parseUnsigned(word) : std::nullopt;
        if (packed) {
            entries.push_back({.name = join(name, " "), .version = packedVersionText(*packed)});
            name.clear();
        } else if (!isVersionAside(word)) {
            name.push_back(word);
        }
    }
    if (!name.empty()) return std::nullopt;
    return entries.empty() ? PropertyValue(Strings{}) : PropertyValue(entries);
}

std::optional<PropertyValue> parseIdentifier(std::string_view text, std::string_view shape) {
    std::string rest = replaced(lowerCase(text), "-", "");
    if (rest.size() != replaced(shape, "-", "").size() ||
        rest.find_first_not_of(hexDigits) != std::string::npos)
        return std::nullopt;
    for (std::size_t at = 0; at < shape.size(); ++at) {
        if (shape[at] == '-') rest.insert(at, "-");
    }
    return rest;
}

std::optional<PropertyValue> parseAddress(std::string_view text) {
    auto parts = parsePciAddress(text);
    if (!parts) return std::nullopt;
    if (parts->size() == 3) parts->insert(parts->begin(), 0);
    return formatText("{:04x}:{:02x}:{:02x}.{}", parts->at(0), parts->at(1), parts->at(2), parts->at(3));
}

std::optional<PropertyValue> parseSizes(const catalog::Property& property, std::string_view text) {
    const auto numbers = parseNumbers(text);
    if (!numbers || (property.name == "CL_DEVICE_MAX_WORK_ITEM_SIZES" && numbers->size() < 3))
        return std::nullopt;
    return numbers->empty() ? PropertyValue(Strings{}) : PropertyValue(*numbers);
}

std::optional<PropertyValue> parseInteger(const catalog::Property& property, std::string_view text) {
    const auto number = parseNumber(text, property.type.unit);
    // Home-made tools divide these by a mebibyte without saying so.
    const bool large =
        property.name == "CL_DEVICE_GLOBAL_MEM_SIZE" || property.name == "CL_DEVICE_MAX_MEM_ALLOC_SIZE";
    if (!number || (large && *number > 0 && *number < mebi)) return std::nullopt;
    return *number;
}

}  // namespace

std::optional<Numbers> parseNumbers(std::string_view text) {
    const auto bare = withoutAsides(text);
    if (!bare) return std::nullopt;
    Numbers numbers;
    for (const std::string& word : split(replaced(*bare, "pixels", ""), " \tx/,.[]{}")) {
        const auto number = parseUnsigned(word);
        if (!number) return std::nullopt;
        numbers.push_back(*number);
    }
    // "0x0x0" is a shape, and "0x2008" a constant.
    const bool hexadecimal = text.starts_with("0x") && numbers.size() > 1 && numbers[1] != 0;
    return hexadecimal ? std::nullopt : std::optional(numbers);
}

bool continuesList(catalog::Layout layout, std::string_view line) {
    if (line.size() > longestValue) return false;
    if (layout == Layout::Words) {
        const Strings names = namesIn(line);
        return !names.empty() && std::ranges::all_of(names, isListedName);
    }
    return std::ranges::all_of(split(replaced(line, "0x", " 0x"), " \t:"), [](const std::string& word) {
        return isListedName(word) || isVersionAside(word) || (word.starts_with('0') && parseUnsigned(word)) ||
               includes(std::array{"OpenCL", "C", "SPIR-V"}, word);
    });
}

std::optional<Numbers> parsePciAddress(std::string_view text) {
    if (take(text, "PCI[")) {
        const Numbers parts = numbersIn(text);
        return parts.size() == 3 && text.ends_with(']') && !contains(text, "-") ? std::optional(parts)
                                                                                : std::nullopt;
    }
    take(text, "PCI-E,");
    Numbers parts;
    for (const std::string& word : split(text, ":.")) {
        const auto part = parseUnsigned("0x" + word);
        if (!part) return std::nullopt;
        parts.push_back(*part);
    }
    if (!contains(text, ".") || parts.size() < 3 || parts.size() > 4) return std::nullopt;
    // clinfo prints AMD's bus as a signed byte.
    parts[parts.size() - 3] &= 0xFFU;
    return parts;
}

std::optional<int> errorIn(std::string_view text) {
    const auto at = text.rfind("error");
    if (!text.starts_with('<') || !text.ends_with('>') || at == std::string_view::npos) return std::nullopt;
    const Numbers code = numbersIn(text.substr(at));
    if (code.size() != 1 || code[0] > 1'000'000) return std::nullopt;
    return static_cast<int>(code[0]) * (contains(text.substr(at), "-") ? -1 : 1);
}

std::optional<PropertyValue> parseValue(const catalog::Property& property, std::string_view text) {
    text = trimmed(text);
    if (text.size() > longestValue || text.starts_with('<') || text.ends_with("...") || text.ends_with("…"))
        return std::nullopt;
    if (text == "(n/a)") text = "";
    switch (property.type.layout) {
    case Layout::Bool: return parseFlag(text);
    case Layout::UInt:
    case Layout::ULong:
    case Layout::Size: return parseInteger(property, text);
    case Layout::Text: return std::string(text);
    case Layout::Words: return parseNames(property, text);
    case Layout::Sizes:
    case Layout::UInts: return parseSizes(property, text);
    case Layout::Enum:
    case Layout::Bits:
    case Layout::Enums:
    case Layout::Partitions:
    case Layout::LongEnums: return parseConstants(property, text);
    case Layout::NamedVersions: return parseNamedVersions(text);
    case Layout::Uuid: return parseIdentifier(text, "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx");
    case Layout::Luid: return parseIdentifier(text, "xxxx-xxxxxxxxxxxx");
    case Layout::PciBusInfo:
    case Layout::TopologyAmd: return parseAddress(text);
    default: return std::nullopt;
    }
}

}  // namespace clscope::importing
