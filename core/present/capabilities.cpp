#include "core/present/capabilities.h"

#include <set>

#include "core/catalog/applies.h"
#include "core/catalog/claims.h"
#include "core/catalog/extensions.h"
#include "core/present/cells.h"

namespace clscope::present {
namespace {

using catalog::Group;
using catalog::Property;

std::optional<Cell> answerCell(const Answers& answers, std::string_view name) {
    if (const auto why = answers.unanswered.find(name); why != answers.unanswered.end()) {
        Cell cell = toned("no answer", Tone::Warn);
        cell.tip = capitalised(why->second);
        return cell;
    }
    const auto value = answers.properties.find(name);
    if (value == answers.properties.end()) return std::nullopt;
    Cell cell = valueCell(value->second, catalog::findProperty(name));
    if (const auto flaw = answers.malformed.find(name); flaw != answers.malformed.end()) {
        cell = toned(cell.text, Tone::Warn);
        cell.tip = capitalised(flaw->second);
    }
    return cell;
}

/// Only a listing's platforms have no driver. A listing leaves out much that applies.
Cell absentCell(const Report& report, const Device& device, const Property& property) {
    const Platform& platform = report.platformOf(device);
    const auto applies = [&] {
        return property.name.starts_with("CL_PLATFORM_")
                   ? catalog::applies(property, platform, claims::version(platform))
                   : catalog::applies(property, device, claims::version(device));
    };
    if (!platform.driver && applies() != false)
        return {.text = "unknown", .tone = Tone::Muted, .tip = "The listing does not say."};
    return {.text = "–", .tone = Tone::Muted, .tip = "This does not apply to the device."};
}

std::vector<Property> shownProperties() {
    std::vector<Property> all(catalog::deviceProperties().begin(), catalog::deviceProperties().end());
    all.push_back(catalog::kernelMultipleProperty());
    std::ranges::stable_sort(all, {}, &Property::group);
    all.insert(all.end(), catalog::platformProperties().begin(), catalog::platformProperties().end());
    return all;
}

/// A row for each name that any device lists, with its version where that is given.
Table nameTable(const Report& report, std::string corner, Strings (*namesOf)(const Device&),
                std::string_view versioned) {
    Table table{.corner = std::move(corner), .columns = deviceColumns(report)};
    std::map<std::string, std::vector<Cell>> cellsByName;
    std::vector<Cell> blank;
    blank.reserve(report.devices.size());
    for (const Device& device : report.devices)
        blank.push_back(claimCell(claims::extensions(device).empty() ? std::nullopt : std::optional(false)));
    for (std::size_t d = 0; d < report.devices.size(); ++d) {
        for (const std::string& name : namesOf(report.devices[d]))
            cellsByName.try_emplace(name, blank).first->second[d] = claimCell(true);
        for (const NamedVersion& entry : report.devices[d].namedVersions(versioned)) {
            const auto row = cellsByName.find(entry.name);
            if (row != cellsByName.end() && entry.version != "1.0.0" && entry.version != "3.0.0")
                row->second[d].text = "yes, " + entry.version;
        }
    }
    for (auto& [name, cells] : cellsByName)
        table.rows.push_back({.key = name,
                              .label = name,
                              .explanation = catalog::describeExtension(name),
                              .cells = std::move(cells)});
    return table;
}

Cell accessCell(const Device& device, const std::string& imageType, const ImageFormat& format) {
    if (device.imageFormats.empty())
        return claimCell(claims::images(device) == false ? std::optional(false) : std::nullopt);
    const auto listedFor = [&](std::string_view access) {
        return std::ranges::any_of(device.imageFormats, [&](const FormatList& list) {
            return list.imageType == imageType && list.access == access && includes(list.formats, format);
        });
    };
    const bool read = listedFor("CL_MEM_READ_ONLY");
    const bool write = listedFor("CL_MEM_WRITE_ONLY");
    if (listedFor("CL_MEM_READ_WRITE") || (read && write)) return toned("read, write", Tone::Good);
    return read || write ? toned(read ? "read" : "write", Tone::Info) : claimCell(false);
}

}  // namespace

Table propertyTable(const Report& report) {
    Table table{.corner = "Property", .columns = deviceColumns(report)};
    for (const Property& property : shownProperties()) {
        const bool ofPlatform = property.name.starts_with("CL_PLATFORM_");
        // A device's lists of names have matrices of their own.
        if (property.group == Group::Extensions && !ofPlatform) continue;
        Row row{.group = ofPlatform ? "Platform" : std::string(catalog::groupLabel(property.group)),
                .key = std::string(property.name),
                .label = std::string(property.label),
                .explanation = std::string(property.why)};
        bool anyAnswer = false;
        for (const Device& device : report.devices) {
            const auto cell = answerCell(
                ofPlatform ? static_cast<const Answers&>(report.platformOf(device)) : device, property.name);
            anyAnswer = anyAnswer || cell;
            row.cells.push_back(cell ? *cell : absentCell(report, device, property));
        }
        if (anyAnswer) table.rows.push_back(std::move(row));
    }
    return table;
}

Table extensionTable(const Report& report) {
    Table table = nameTable(
        report, "Extension", [](const Device& device) { return claims::extensions(device); },
        "CL_DEVICE_EXTENSIONS_WITH_VERSION");
    for (Row& row : table.rows) row.group = catalog::extensionOwner(row.key);
    std::ranges::stable_sort(table.rows, {}, [](const Row& row) {
        return std::tuple(row.group != "Khronos", row.group != "Multi-vendor", row.group);
    });
    return table;
}

Table featureTable(const Report& report) {
    Table table = nameTable(
        report, "OpenCL C feature",
        [](const Device& device) { return device.names("CL_DEVICE_OPENCL_C_FEATURES"); },
        "CL_DEVICE_OPENCL_C_FEATURES");
    const Property& features = *catalog::findProperty("CL_DEVICE_OPENCL_C_FEATURES");
    for (std::size_t d = 0; d < report.devices.size(); ++d) {
        const Device& device = report.devices[d];
        Cell absent = absentCell(report, device, features);
        if (absent.text == "–") absent.tip = "Only OpenCL 3.0 devices list features.";
        for (Row& row : table.rows) {
            if (!device.has(features.name))
                row.cells[d] = absent;
            else if (row.cells[d].tone != Tone::Good)
                row.cells[d] = claimCell(false);
        }
    }
    return table;
}

Table formatTable(const Report& report) {
    std::set<std::pair<std::string, ImageFormat>> formats;
    for (const Device& device : report.devices) {
        for (const FormatList& list : device.imageFormats) {
            for (const ImageFormat& format : list.formats) formats.emplace(list.imageType, format);
        }
    }
    Table table{.corner = "Image format", .columns = deviceColumns(report)};
    for (const auto& [imageType, format] : formats) {
        const std::string name = format.order + " " + format.type;
        Row row{
            .group = imageType.ends_with("3D") ? "3D images" : "2D images",
            .key = name,
            .label = replaced(name, "CL_", ""),
            .explanation =
                "Creating an image in a format that is not listed fails with CL_IMAGE_FORMAT_NOT_SUPPORTED."};
        for (const Device& device : report.devices)
            row.cells.push_back(accessCell(device, imageType, format));
        table.rows.push_back(std::move(row));
    }
    return table;
}

Facts propertyFacts(const Answers& answers) {
    Facts facts;
    const auto add = [&](std::string_view name) {
        const auto cell = answerCell(answers, name);
        if (cell)
            facts.items.emplace_back(name, cell->tone == Tone::Warn
                                               ? formatText("{} ({})", cell->marked(), cell->tip)
                                               : cell->text);
    };
    for (const Property& property : shownProperties()) add(property.name);
    for (const auto& [name, value] : answers.properties) {
        if (!catalog::findProperty(name)) add(name);
    }
    return facts;
}

}  // namespace clscope::present
