// The JSON that OpenCLCapsViewer saves: one device and its platform, with keys in alphabetical order.

#include "core/base/foreign_text.h"
#include "core/formats/import/draft.h"
#include "core/formats/import/json_text.h"
#include "core/formats/import/readers.h"
#include "core/formats/import/words.h"
#include "core/model/json/mapping.h"

namespace clscope::importing {
namespace {

using catalog::Layout;
using catalog::Set;
using json::Input;

const Input& member(const Input& object, const char* key) {
    static const Input absent;
    return object.is_object() && object.contains(key) ? object.at(key) : absent;
}

/// A value, or an array of them, as a listing in text would have it.
std::string plainText(const Input& value) {
    // A JSON writer that holds every number as a double prints a large one as 1.7e+10.
    if (value.is_number_float()) return json::writeReal(value.get<double>()).dump();
    if (!value.is_array()) return value.is_string() ? value.get<std::string>() : value.dump();
    Strings parts;
    for (const Input& each : value) parts.push_back(plainText(each));
    return join(parts, " ");
}

std::uint64_t numberOf(const Input& value) {
    return parseUnsigned(plainText(value)).value_or(0);
}

/// The parser saw the lines joined, so its column gives the line.
std::string withTrueLine(const std::string& error, const JoinedLines& joined, std::size_t start) {
    const Numbers place = numbersIn(error);
    if (place.size() < 2) return error;
    return replaced(error, formatText("line 1, column {}", place[1]),
                    formatText("line {}", joined.lineNumberAt(start + place[1] - 1)));
}

/// For lists and records, "value" is a count or null and the parts are in "details".
std::optional<std::string> textOfInfo(const Input& info, Layout layout) {
    const Input& details = member(info, "details");
    Strings parts;
    for (const Input& detail : details) {
        const std::uint64_t number = numberOf(member(detail, "value"));
        parts.push_back(layout == Layout::NamedVersions
                            ? formatText("{}:{:#x}", plainText(member(detail, "name")), number)
                            : formatText("{:#x}", number));
    }
    switch (layout) {
    case Layout::NamedVersions:
    case Layout::Enums: return join(parts, " ");
    case Layout::PciBusInfo:
        if (parts.size() != 4) return std::nullopt;
        return replaced(formatText("{}:{}:{}.{}", parts[0], parts[1], parts[2], parts[3]), "0x", "");
    // It tests these lists before it has read them, so they are always empty.
    case Layout::Partitions:
    case Layout::LongEnums: return std::nullopt;
    default:
        return member(info, "value").is_null() ? std::nullopt
                                               : std::optional(plainText(member(info, "value")));
    }
}

void addExtensions(Draft& draft, const Input& list, std::string_view name) {
    Strings names;
    std::vector<NamedVersion> versions;
    for (const Input& each : list) {
        names.push_back(plainText(member(each, "name")));
        // Before OpenCL 3.0 there are no versions, and it writes zero.
        if (const std::uint64_t version = numberOf(member(each, "version")); version != 0)
            versions.push_back({.name = names.back(), .version = packedVersionText(version)});
    }
    if (const auto fact = factFrom(*catalog::findProperty(name), join(names, " "))) draft.add(*fact);
    if (!versions.empty()) draft.add({catalog::findProperty(formatText("{}_WITH_VERSION", name)), versions});
}

std::vector<FormatList> formatLists(const Input& formats) {
    std::vector<FormatList> lists;
    for (const char* type : {"CL_MEM_OBJECT_IMAGE2D", "CL_MEM_OBJECT_IMAGE3D"}) {
        for (const char* access : {"CL_MEM_READ_WRITE", "CL_MEM_READ_ONLY", "CL_MEM_WRITE_ONLY"}) {
            FormatList& list = lists.emplace_back(FormatList{.imageType = type, .access = access});
            const auto wanted = catalog::constantValue(Set::ImageType, type);
            const std::uint64_t bit = *catalog::constantValue(Set::MemoryAccess, access);
            for (const Input& each : formats) {
                if (numberOf(member(each, "type")) != wanted || (numberOf(member(each, "flags")) & bit) == 0)
                    continue;
                list.formats.push_back(
                    {.order =
                         catalog::constantName(Set::ChannelOrder, numberOf(member(each, "channelorder"))),
                     .type = catalog::constantName(Set::ChannelType, numberOf(member(each, "channeltype")))});
            }
        }
    }
    return lists;
}

void addPart(Draft& draft, const Input& part, std::string_view extensions, std::uint32_t line) {
    // "info" comes after the lists, so with it they are whole.
    if (!member(part, "info").is_array()) return;
    if (part.contains("extensions")) addExtensions(draft, part.at("extensions"), extensions);
    for (const Input& info : part.at("info")) {
        const std::string name = plainText(member(info, "name"));
        const catalog::Property* property = catalog::findProperty(name);
        const auto text = property ? textOfInfo(info, property->type.layout) : std::nullopt;
        const auto fact = text ? factFrom(*property, *text) : std::nullopt;
        fact ? draft.add(*fact) : draft.addUnread(line, name + ": " + plainText(member(info, "value")));
    }
}

}  // namespace

Reading readCapsViewer(Paste& paste) {
    if (!mentions(paste, "\"enumvalue\"")) return std::nullopt;
    JoinedLines joined(paste);
    const auto start = findObject(joined.text(), {"device", "environment", "platform"});
    if (!start) return failure("it is JSON from OpenCLCapsViewer whose beginning is missing");
    const JsonExtent extent = jsonExtent(joined.text().substr(*start));
    const auto document =
        json::parse(std::string(joined.text().substr(*start, extent.length)) + extent.closers);
    if (!document) return failure(withTrueLine(document.error(), joined, *start));

    Draft draft;
    const std::uint32_t line = joined.lineNumberAt(*start);
    addPart(draft, member(*document, "platform"), "CL_PLATFORM_EXTENSIONS", line);
    addPart(draft, member(*document, "device"), "CL_DEVICE_EXTENSIONS", line);
    if (!draft.device()) return failure("it is JSON from OpenCLCapsViewer with no device in it");
    if (const Input& formats = member(member(*document, "device"), "imageformats"); !formats.empty())
        draft.device()->imageFormats = formatLists(formats);

    const Input& system = member(*document, "environment");
    const auto word = [&](const char* key) {
        return member(system, key).is_string() ? shortened(plainText(member(system, key)), 80) : "";
    };
    draft.report.host.os = trimmed(word("name") + " " + word("version"));
    draft.report.host.architecture = word("architecture");
    draft.report.complete = extent.whole;
    joined.markUnderstood(*start, *start + extent.length);
    return std::move(draft).finish("OpenCLCapsViewer", paste);
}

}  // namespace clscope::importing
