#include "core/files/runs.h"

#include "core/analysis/runs/plan.h"
#include "core/base/foreign_text.h"
#include "core/files/inputs.h"
#include "core/files/suite.h"
#include "core/os/blobs.h"
#include "core/os/files.h"
#include "core/scenario/c_text.h"
#include "core/scenario/npy.h"

namespace clscope::files {
namespace {

using namespace scenario;

/// Returns the file's name.
Result<std::string> saveData(const std::string& scenarioPath, const std::string& object, const Data& data) {
    std::uint64_t digest = static_cast<std::uint64_t>(data.element) + 1;
    for (std::uint64_t first = 0; first < data.count(); first += pieceLength)
        digest = (digest * 0x9E3779B97F4A7C15U) + std::hash<std::string>()(data.bytes(first, pieceLength));
    const std::string stem = fileName(scenarioPath);
    std::string name = formatText("{}-{}-{:012x}.npy", cIdentifier(stem.substr(0, stem.rfind('.'))),
                                  cIdentifier(object), digest >> 16U);
    const std::string path = os::parentFolder(scenarioPath) + "/" + name;
    if (os::exists(path)) return name;
    return os::writeInPieces(path,
                             [&](const os::Append& append) {
                                 append(npyHeader(data.element, data.count()));
                                 for (std::uint64_t first = 0; first < data.count(); first += pieceLength)
                                     append(data.bytes(first, pieceLength));
                             })
        .map([&] { return name; });
}

}  // namespace

bool isScenarioName(const std::string& path) {
    return lowerCase(path).ends_with(".toml");
}

Result<OpenedRun> gatherRun(RunSpec spec, const std::string& path, const std::string& folder) {
    Strings inputs = includedFiles(path, spec.source);
    inputs.push_back(path);
    auto source = selfContained(path, spec.source);
    if (!source) return failure(source.error());
    spec.source = std::move(*source);
    for (const auto& [name, argument] : analysis::filesNamedBy(spec)) {
        if (spec.files.contains(name)) continue;
        const std::string beside = formatText("{}/{}", folder, name);
        const std::string file = !folder.empty() && os::exists(beside) ? beside : name;
        const auto blob = os::openBlob(file);
        if (!blob) return failure(formatText("The argument {}: {}", argument, blob.error()));
        // A pipe can be read only this once.
        spec.files[name] =
            blob->path.empty() ? DataFile{.hex = toHex(blob->whole())} : DataFile{.path = os::realPath(file)};
        inputs.push_back(file);
    }
    return OpenedRun{std::move(spec), std::move(inputs)};
}

Result<OpenedRun> openScenario(RunSpec spec, const std::string& path) {
    const auto bytes = os::readFile(path);
    if (!bytes) return failure(bytes.error());
    Strings inputs{path};
    const auto beside = [&](const std::string& name) {
        return pathBeside(path, name).and_then([&](const std::string& file) -> Result<Blob> {
            if (os::placeOf(file).kind == os::Place::Kind::Stream)
                return failure(name + " is not a plain file");
            spec.files[name] = {.path = os::realPath(file)};
            appendOnce(inputs, file);
            return os::openBlob(file);
        });
    };
    if (const auto file = readFile(*bytes, beside, Use::Run); !file)
        return failure(
            formatText("Cannot open {}: {}{}", path, file.error(), file.error().ends_with('.') ? "" : "."));
    spec.scenario = *decodeTextFile(*bytes);
    return OpenedRun{std::move(spec), std::move(inputs)};
}

Result<Dictionary<Blob>> openData(const RunSpec& spec) {
    Dictionary<Blob> blobs;
    for (const auto& [name, file] : spec.files) {
        auto blob = file.path.empty() ? blobOf(fromHex(file.hex).value_or("")) : os::openBlob(file.path);
        if (!blob) return failure(blob.error());
        blobs[name] = std::move(*blob);
    }
    for (const auto& [name, argument] : analysis::filesNamedBy(spec)) {
        if (!blobs.contains(name))
            return failure(formatText("The argument {}: {} did not come with it.", argument, name));
    }
    return blobs;
}

Result<> saveScenario(const RunSpec& spec, const Signature& signature, const std::string& path) {
    const auto chosen = openData(spec).and_then([&](Dictionary<Blob> files) {
        const analysis::Plan plan(spec, signature, std::move(files));
        return plan.first().and_then([&](const Variant& variant) { return plan.caseFor(variant); });
    });
    if (!chosen) return failure(chosen.error());
    return saveScenario(chosen->scenario, path);
}

Result<> saveScenario(const Scenario& work, const std::string& path) {
    for (const Build* program : work.all<Build>()) {
        if (const auto read = readFile(writeFile({{*program}}), {}, Use::Run); !read)
            return failure(formatText("Cannot write {}: a scenario must hold all of its source, and {}.",
                                      path, read.error().substr(read.error().find(": ") + 2)));
    }
    constexpr std::uint64_t mostWrittenOut = 1024;
    Result<> saved;
    const std::string text = writeFile(work, {}, {}, [&](const std::string& object, const Data& data) {
        const bool generated =
            std::holds_alternative<Ramp>(data.form) || std::holds_alternative<Random>(data.form);
        if (generated || data.count() <= mostWrittenOut || !saved) return std::string();
        const auto name = saveData(path, object, data);
        if (!name) saved = failure(name.error());
        return name.value_or("");
    });
    return saved.and_then([&] { return os::writeFile(path, text); });
}

}  // namespace clscope::files
