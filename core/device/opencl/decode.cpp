#include <array>
#include <cstring>

#include "core/base/foreign_text.h"
#include "core/device/opencl/query.h"

namespace clscope::opencl {
namespace {

using catalog::Layout;

constexpr std::size_t nameBytes = 64;

template <class T>
T load(std::string_view bytes) {
    T value{};
    std::memcpy(static_cast<void*>(&value), bytes.data(), std::min(bytes.size(), sizeof(T)));
    return value;
}

std::uint64_t integer(std::string_view bytes) {
    switch (bytes.size()) {
    case 1: return load<std::uint8_t>(bytes);
    case 2: return load<std::uint16_t>(bytes);
    case 4: return load<std::uint32_t>(bytes);
    default: return load<std::uint64_t>(bytes);
    }
}

std::string textIn(std::string_view bytes) {
    return validUtf8(bytes.substr(0, bytes.find('\0')));
}

Reading decodeText(std::string_view bytes, bool words) {
    const std::string text = textIn(bytes);
    Reading reading{.value = words ? PropertyValue(split(text, " ;\t\n")) : PropertyValue(text)};
    if (!bytes.empty() && bytes.find('\0') == std::string_view::npos) {
        reading.complaint = "the string has no terminating zero";
    } else if (!bytes.starts_with(text) || contains(text, "\x1b")) {
        reading.complaint = "the string holds terminal escapes or bytes that are not UTF-8";
    }
    reading.malformed = !reading.complaint.empty();
    return reading;
}

PropertyValue scalar(std::uint64_t value, catalog::Type type) {
    switch (type.layout) {
    case Layout::Bool: return value != 0;
    case Layout::Enum: return catalog::constantName(type.set, value);
    case Layout::Bits: return catalog::bitNames(type.set, value);
    default: return value;
    }
}

std::string hexadecimal(std::string_view bytes, std::initializer_list<std::size_t> dashesBefore) {
    std::string text;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        text += formatText("{}{:02x}", includes(dashesBefore, i) ? "-" : "", integer(bytes.substr(i, 1)));
    }
    return text;
}

PropertyValue record(std::string_view bytes, catalog::Type type, const HandleNamer& nameHandle) {
    const auto word = [&](std::size_t index) { return integer(bytes.substr(index * 4, 4)); };
    const auto byte = [&](std::size_t index) { return integer(bytes.substr(index, 1)); };
    switch (type.layout) {
    case Layout::Uuid: return hexadecimal(bytes, {4, 6, 8, 10});
    case Layout::Luid: return hexadecimal(bytes, {2});
    case Layout::PciBusInfo: return formatText("{:04x}:{:02x}:{:02x}.{}", word(0), word(1), word(2), word(3));
    case Layout::TopologyAmd:
        return word(0) == 1 ? formatText("0000:{:02x}:{:02x}.{}", byte(21), byte(22), byte(23)) : "";
    case Layout::DotAcceleration: {
        std::uint64_t bits = 0;
        for (std::size_t i = 0; i < bytes.size() / 4; ++i) bits |= std::uint64_t{word(i) != 0} << i;
        return catalog::bitNames(type.set, bits);
    }
    default: return nameHandle(load<const void*>(bytes));
    }
}

std::size_t elementSize(Layout layout) {
    switch (layout) {
    case Layout::UInts:
    case Layout::Enums: return 4;
    case Layout::LongEnums:
    case Layout::BitsList: return 8;
    case Layout::NamedVersions: return 4 + nameBytes;
    case Layout::QueueFamilies: return 24 + nameBytes;
    default: return sizeof(void*);
    }
}

std::string elementText(std::string_view element, catalog::Type type, const HandleNamer& nameHandle) {
    switch (type.layout) {
    case Layout::Handles: return nameHandle(load<const void*>(element));
    case Layout::BitsList: return join(catalog::bitNames(type.set, integer(element)), " | ");
    case Layout::QueueFamilies:
        return formatText("{} ({})", textIn(element.substr(20, nameBytes)),
                          counted(integer(element.substr(16, 4)), "queue"));
    case Layout::TextPointers: {
        const char* text = load<const char*>(element);
        return text ? validUtf8({text, strnlen(text, 4096)}) : "";
    }
    // A zero ends a list of properties, and stands alone for an empty one.
    default: return integer(element) == 0 ? "" : catalog::constantName(type.set, integer(element));
    }
}

Reading decodeArray(std::string_view bytes, catalog::Type type, const HandleNamer& nameHandle) {
    const std::size_t each = elementSize(type.layout);
    if (bytes.size() % each != 0) {
        return {
            .complaint = formatText("the answer has {} bytes, where each element has {}", bytes.size(), each),
            .malformed = true};
    }
    Numbers numbers;
    std::vector<NamedVersion> versions;
    Strings names;
    for (; !bytes.empty(); bytes.remove_prefix(each)) {
        const auto element = bytes.substr(0, each);
        if (type.layout == Layout::Sizes || type.layout == Layout::UInts) {
            numbers.push_back(integer(element));
        } else if (type.layout == Layout::NamedVersions) {
            versions.push_back({.name = textIn(element.substr(4)),
                                .version = packedVersionText(integer(element.substr(0, 4)))});
        } else if (std::string text = elementText(element, type, nameHandle); !text.empty()) {
            names.push_back(std::move(text));
        }
    }
    if (!numbers.empty()) return {.value = numbers};
    if (!versions.empty()) return {.value = versions};
    return {.value = names};
}

}  // namespace

std::size_t fixedSize(Layout layout) {
    switch (layout) {
    case Layout::Bool:
    case Layout::UInt:
    case Layout::Enum: return 4;
    case Layout::ULong:
    case Layout::Bits:
    case Layout::Luid: return 8;
    case Layout::Size:
    case Layout::Handle: return sizeof(void*);
    case Layout::Uuid:
    case Layout::PciBusInfo: return 16;
    case Layout::TopologyAmd:
    case Layout::DotAcceleration: return 24;
    default: return 0;
    }
}

Reading decode(std::string_view bytes, catalog::Type type, const HandleNamer& nameHandle) {
    if (type.layout == Layout::Text || type.layout == Layout::Words)
        return decodeText(bytes, type.layout == Layout::Words);
    const std::size_t expected = fixedSize(type.layout);
    if (expected == 0) return decodeArray(bytes, type, nameHandle);

    // PoCL and NVIDIA both answer this bit field in four bytes, which is not worth a finding on every
    // machine.
    const bool customary = type.set == catalog::Set::Enqueue && bytes.size() == 4;
    Reading reading{.malformed = bytes.size() != expected && !customary};
    if (reading.malformed)
        reading.complaint =
            formatText("the answer has {} bytes, where its type has {}", bytes.size(), expected);
    const bool isInteger = includes(
        std::array{Layout::Bool, Layout::UInt, Layout::ULong, Layout::Size, Layout::Enum, Layout::Bits},
        type.layout);
    // An integer of another width is still plain to read.
    if (isInteger && includes(std::array<std::size_t, 4>{1, 2, 4, 8}, bytes.size()))
        reading.value = scalar(integer(bytes), type);
    if (!isInteger && !reading.malformed) reading.value = record(bytes, type, nameHandle);
    return reading;
}

}  // namespace clscope::opencl
