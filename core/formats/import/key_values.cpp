// Lines that start with a property's own name: `clinfo --raw`, and the many home-made tools.

#include <array>

#include "core/base/ascii.h"
#include "core/formats/import/dialect.h"
#include "core/formats/import/words.h"

namespace clscope::importing {
namespace {

/// Removes the name that starts the line.
std::optional<Label> takeName(std::string_view& line) {
    const std::string_view start = line.substr(0, 96);
    const auto length =
        static_cast<std::size_t>(std::ranges::find_if_not(start, isWordCharacter) - start.begin());
    const std::string_view name = line.substr(0, length);
    line.remove_prefix(length);
    for (const std::string_view known :
         {"CL_ICDL_NAME", "CL_ICDL_VENDOR", "CL_ICDL_VERSION", "CL_ICDL_OCL_VERSION"}) {
        if (name == known) return Label{known, known, Role::Loader};
    }
    if (!contains(name, "_")) return std::nullopt;
    const catalog::Property* property =
        catalog::findProperty(name.starts_with("CL_") ? std::string(name) : formatText("CL_{}", name));
    if (!property) return std::nullopt;
    return Label{property->name, property->name};
}

std::optional<Labelled> rawLine(std::string_view line) {
    const std::size_t tag = rawTagLength(line);
    line = trimmed(line.substr(tag));
    if (line.empty()) return Labelled{.label = {"[", "", Role::Known}, .weak = true};
    if (take(line, "#DEVICES")) return Labelled{{"#DEVICES", "", Role::DeviceCount}, trimmed(line)};
    if (take(line, "#OFFDEVICES")) return Labelled{{"#OFFDEVICES", "", Role::Aside}, trimmed(line)};
    const auto label = takeName(line);
    if (!label || (!line.empty() && !isBlank(line.front()))) return std::nullopt;
    return Labelled{.label = *label, .value = trimmed(line), .weak = tag == 0};
}

/// "*** Platform #0 ***", "Device info: 1".
std::optional<Labelled> heading(std::string_view line) {
    if (line.size() > 60) return std::nullopt;
    Strings words = split(lowerCase(line), " \t*+-=#:[]()");
    const auto size = words.size();
    const std::string_view number = line.substr(std::min(line.find_first_of(digits), line.size()));
    std::erase_if(words, [](const std::string& word) { return parseUnsigned(word).has_value(); });
    if (words.size() == size) return std::nullopt;
    std::erase_if(words, [](const std::string& word) {
        return includes(std::array{"info", "number", "no.", "index", "opencl", "of"}, word);
    });
    if (words == Strings{"platforms"} || words == Strings{"devices"})
        return Labelled{.label = {"#", "", Role::Known}, .weak = true};
    if (words != Strings{"platform"} && words != Strings{"device"}) return std::nullopt;
    return Labelled{.label = {"#", "", words[0] == "device" ? Role::NextDevice : Role::NextPlatform},
                    .value = number,
                    .weak = true};
}

std::optional<Labelled> namedLine(std::string_view line) {
    std::string_view rest = line;
    if (takeAny(rest, digits).size() == 1 && take(rest, ":") && numbersIn(line.substr(0, 64)).size() == 2)
        return Labelled{.label = {"0", "", Role::Item}, .value = line, .weak = true};
    rest = line;
    // A list's bullet or a table's bar.
    takeAny(rest, "-+*|` \t");
    if (rest.starts_with("Platform CL_") || rest.starts_with("Device CL_"))
        rest.remove_prefix(rest.find("CL_"));
    auto label = takeName(rest);
    if (!label) return heading(line);
    const bool separated = !takeAny(rest, "`* \t.").empty();
    if (!take(rest, ":") && !take(rest, "=") && !take(rest, "|") && !separated && !rest.empty())
        return std::nullopt;
    if (line.starts_with('|') && rest.ends_with('|')) rest.remove_suffix(1);
    rest = trimmed(rest);
    if (rest.size() > 1 && rest.starts_with('"') && rest.ends_with('"'))
        rest = rest.substr(1, rest.size() - 2);
    if (label->role != Role::Value) return Labelled{*label, rest};

    // Source code and headers name the properties too.
    const auto id = catalog::findProperty(label->target)->id;
    const bool code = rest.starts_with(',') || rest.ends_with(");") || rest.ends_with('{') ||
                      (rest.starts_with("0x") && parseUnsigned(rest.substr(0, 6)) == id);
    if (code) return std::nullopt;
    if (rest.empty() && label->target == "CL_DEVICE_MAX_WORK_ITEM_SIZES") label->role = Role::Flags;
    return Labelled{*label, rest};
}

/// Where all platforms come first and all devices after them, nothing says which device is whose.
void detachDevices(Report& report) {
    const std::size_t count = report.platforms.size();
    const auto onLast = [&](const Device& device) { return device.platform + 1 == count; };
    if (count < 2 || report.devices.empty() || report.platforms.back().properties.empty() ||
        !std::ranges::all_of(report.devices, onLast))
        return;
    report.platforms.emplace_back();
    for (Device& device : report.devices) device.platform = count;
}

}  // namespace

const Dialect& clinfoRaw() {
    static constexpr std::array labels{Label{"#PLATFORMS", "", Role::PlatformCount},
                                       Label{"NULL platform behavior", "", Role::Aside},
                                       Label{"clCreateContextFromType(NULL,", "", Role::Aside}};
    static const Dialect dialect{.name = "clinfo --raw",
                                 .labels = labels,
                                 .match = rawLine,
                                 .platformStart = "CL_PLATFORM_NAME",
                                 .deviceStart = "NAME",
                                 .wholeDevice = "NAME EXTENSIONS",
                                 .fewestFacts = 1};
    return dialect;
}

const Dialect& keyValues() {
    static const Dialect dialect{.name = "CL_NAME: value",
                                 .match = namedLine,
                                 .wholeDevice = "NAME",
                                 .fewestFacts = 2,
                                 .homeMade = true,
                                 .mend = detachDevices};
    return dialect;
}

}  // namespace clscope::importing
