#include "core/files/outputs.h"

#include "core/files/bundles.h"
#include "core/files/runs.h"
#include "core/formats/export/report_file.h"
#include "core/formats/import/open.h"
#include "core/os/files.h"
#include "core/scenario/file.h"

namespace clscope::files {
namespace {

struct NamedPlace {
    std::string path;
    os::Place place;
};

std::vector<NamedPlace> placesAt(const std::string& path, bool bundleFolder) {
    std::vector<NamedPlace> places{{.path = path, .place = os::placeOf(path)}};
    for (const std::string& part : bundleFolder ? bundleParts(path) : Strings{})
        places.push_back({.path = part, .place = os::placeOf(part)});
    return places;
}

bool isBundleFolder(const Output& output) {
    return output.content == Content::Bundle && !isZipName(output.path);
}

/// What a user writes or gathers by hand, and a shell's pattern so easily puts after a flag.
bool isSourceName(const std::string& path) {
    const std::string name = lowerCase(path);
    return name.ends_with(".cl") || name.ends_with(".h") || name.ends_with(".toml") || name.ends_with(".npy");
}

bool holdsReport(const std::string& path) {
    const std::string bytes = os::readPart(path, 0, importing::largestReport);
    return exporting::startsAsReport(bytes) || importing::isReport(bytes);
}

/// One that was written here, and not a Cargo.toml or a check that somebody wrote by hand.
bool isScenarioFile(const std::string& path) {
    return isScenarioName(os::realPath(path)) &&
           os::readPart(path, 0, 32)
               .starts_with(formatText("format = {}\nsource = \"", scenario::fileFormat));
}

tl::unexpected<std::string> refusal(const std::string& path, const std::string& why) {
    return failure(formatText("Will not write {}: {}.", path, why));
}

Result<> checkAgainstInputs(const NamedPlace& written, const std::vector<NamedPlace>& inputs) {
    if (!written.place.wouldBeReplaced()) return {};
    for (const NamedPlace& input : inputs) {
        if (input.place.identity != written.place.identity) continue;
        return refusal(written.path, input.path == written.path
                                         ? "it is also an input"
                                         : formatText("it is the same file as {}, an input", input.path));
    }
    return {};
}

Result<> checkAgainstOutputs(const NamedPlace& written, const std::vector<NamedPlace>& others) {
    const auto follows = [](const os::Place& place) { return place.kind == os::Place::Kind::Stream; };
    for (const NamedPlace& other : others) {
        if (other.place.identity != written.place.identity ||
            (follows(other.place) && follows(written.place)))
            continue;
        return refusal(written.path,
                       other.path == written.path
                           ? "two outputs cannot both go there"
                           : formatText("it is the same file as {}, another output", other.path));
    }
    return {};
}

Result<> checkContents(const Output& output, const os::Place& place) {
    if (!place.wouldBeReplaced()) return {};
    if (output.content == Content::Scenario && isScenarioFile(output.path)) return {};
    if (isSourceName(output.path) || isSourceName(os::realPath(output.path)))
        return refusal(output.path, "it holds source code or data, and this output is neither");
    if (output.content >= Content::Scenario && holdsReport(output.path))
        return refusal(output.path, "it holds a report, and this output is not one");
    return {};
}

}  // namespace

Result<> checkWritable(const Output& output) {
    if (!isBundleFolder(output) || output.path.empty()) return os::checkWritable(output.path);
    if (os::canCreateIn(output.path)) return {};
    return failure(
        formatText("Cannot write {}: it is not a folder that can be made or written.", output.path));
}

Result<> checkHarmless(const std::vector<Output>& outputs, const Strings& inputs) {
    if (outputs.empty()) return {};
    std::vector<NamedPlace> read;
    for (const std::string& input : inputs) {
        if (input == "-") {
            read.push_back({.path = "standard input", .place = os::placeOfStandardInput()});
        } else {
            appendAll(read, placesAt(input, os::isFolder(input)));
        }
    }
    std::vector<NamedPlace> earlier;
    for (const Output& output : outputs) {
        const std::vector<NamedPlace> written = placesAt(output.path, isBundleFolder(output));
        for (const NamedPlace& each : written) {
            auto harmless =
                checkAgainstInputs(each, read).and_then([&] { return checkAgainstOutputs(each, earlier); });
            if (!harmless) return harmless;
        }
        if (auto harmless = checkContents(output, written.front().place); !harmless) return harmless;
        appendAll(earlier, written);
    }
    return {};
}

Result<> save(const Output& output, std::string_view contents, const Strings& inputs) {
    return checkHarmless({output}, inputs).and_then([&] { return os::writeFile(output.path, contents); });
}

}  // namespace clscope::files
