#include "core/formats/export/reproducer.h"

#include <mustache.hpp>

#include "core/analysis/devices/naming.h"
#include "core/base/foreign_text.h"
#include "core/catalog/claims.h"
#include "core/catalog/tasks.h"
#include "core/formats/export/c_code.h"
#include "resources/embedded.h"

namespace clscope::exporting {
namespace {

struct Subject {
    const Report& report;
    const Device& device;
    const Failure& failure;
    std::string title;
    std::string citation;
    std::string file;
};

/// A name up to its first byte outside ASCII, which may have been replaced when it was read.
std::string nameLiteral(std::string name) {
    name.erase(std::ranges::find_if(name, [](char c) { return static_cast<unsigned char>(c) >= 0x80; }),
               name.end());
    return replaced(replaced(cString(name), "<", "\\074"), "*/", "*\\057");
}

std::string plainComment(std::string_view text) {
    return cComment(replaced(replaced(shortened(text, 300), "<", "("), ">", ")"));
}

std::string programCreation(const Experiment& experiment, Version version) {
    if (experiment.module.empty())
        return "    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);";
    if (version >= Version{2, 1})
        return "    cl_program program = clCreateProgramWithIL(context, module, sizeof module, &status);";
    return formatText(
        "    cl_program (CL_API_CALL * create)(cl_context, const void*, size_t, cl_int*);\n"
        "    void* address = {}\"clCreateProgramWithILKHR\");\n"
        "    check(address ? CL_SUCCESS : CL_INVALID_OPERATION, \"finding clCreateProgramWithILKHR\");\n"
        "    memcpy(&create, &address, sizeof create);\n"
        "    cl_program program = create(context, module, sizeof module, &status);",
        version >= Version{1, 2} ? "clGetExtensionFunctionAddressForPlatform(platform, "
                                 : "clGetExtensionFunctionAddress(");
}

std::string write(const Subject& subject) {
    const Experiment& experiment = subject.failure.experiment;
    const Platform& platform = subject.report.platformOf(subject.device);
    const Version version = claims::callableVersion(platform, subject.device);
    const auto any = [&](const auto& holds) { return std::ranges::any_of(experiment.arguments, holds); };
    const bool modern = !experiment.module.empty() ||
                        any([](const Argument& each) { return each.storage == Storage::Shared; });

    Strings literals;
    Strings commented;
    for (const std::string& line : lines(experiment.source + "\n")) {
        literals.push_back("    " + cString(line + "\n"));
        commented.push_back(" * " + cComment(line));
    }
    if (literals.size() > 1 && experiment.source.ends_with('\n')) literals.pop_back();
    Strings words;
    for (const auto word : experiment.module) words.push_back(formatText("0x{:08x}", word & 0xFFFFFFFFU));

    const Dictionary<std::string> texts{
        {"file", plainComment(shellQuoted(subject.file))},
        {"title", plainComment(subject.title)},
        {"seen", plainComment((subject.failure.name.empty() ? "" : subject.failure.name + ": ") +
                              subject.failure.what)},
        {"device_comment", plainComment(claims::name(subject.device))},
        {"platform_comment",
         plainComment(claims::name(platform) + ", " + platform.text("CL_PLATFORM_VERSION"))},
        {"driver_comment",
         plainComment(subject.device.text("CL_DRIVER_VERSION") + ", on " + subject.report.host.os)},
        {"citation", plainComment(subject.citation)},
        {"version", plainComment(toolVersion())},
        {"target", modern ? "210" : "120"},
        {"platform", nameLiteral(platform.text("CL_PLATFORM_NAME"))},
        {"device", nameLiteral(subject.device.text("CL_DEVICE_NAME"))},
        {"source", join(literals, "\n")},
        {"source_comment", join(commented, "\n")},
        {"module", cList(words)},
        {"options", cString(experiment.options)},
        {"data", cData(experiment)},
        {"ratio", formatText("{}", grossTimerRatio)},
        {"attempts", formatText("{}", timerAttempts)},
        {"create_program", programCreation(experiment, version)},
        {"body", cBody(experiment, version)}};
    kainjow::mustache::data data;
    for (const auto& [key, text] : texts) {
        if (!text.empty()) data.set(key, text);
    }
    data.set("compares", any([](const Argument& each) { return !each.low.empty(); }));
    data.set("timed", experiment.timed);
    data.set("context_fails", subject.failure.what.starts_with("clCreateContext"));

    kainjow::mustache::mustache form{std::string(templates::reproducer)};
    // Each value was made safe for its own place in C above.
    form.set_custom_escape([](const std::string& text) { return text; });
    return form.render(data);
}

std::string fileNamePart(std::string_view text) {
    return join(split(cIdentifier(replaced(text, "×", "x")), "_"), "_").substr(0, 48);
}

}  // namespace

std::vector<NamedFile> reproducers(const Report& report) {
    std::vector<NamedFile> files;
    for (const Device& device : report.devices) {
        const std::string place =
            formatText("{}{}", fileNamePart(lowerCase(analysis::platformLabel(report.platformOf(device)))),
                       device.listIndex);
        for (const CheckResult& check : device.checks) {
            const catalog::CheckInfo info = catalog::checkInfo(check.id);
            for (const Failure& failure : check.failures) {
                std::string stem =
                    formatText("{}-{}", info.method.empty() ? fileNamePart(check.id) : check.id, place);
                if (!failure.name.empty()) stem += "-" + fileNamePart(failure.name);
                if (std::ranges::find(files, stem + ".c", &NamedFile::name) != files.end())
                    stem += formatText("-{}", files.size());
                files.push_back({.name = stem + ".c",
                                 .contents = write({.report = report,
                                                    .device = device,
                                                    .failure = failure,
                                                    .title = formatText("{}: the device fails to {}.",
                                                                        check.id, info.ability),
                                                    .citation = std::string(info.citation),
                                                    .file = stem + ".c"})});
            }
        }
    }
    return files;
}

std::string buildReproducer(const Report& report, const DeviceBuild& build, const KernelSource& source,
                            const std::string& fileName) {
    const Failure failure{.what = build.attempt.error,
                          .experiment = {.source = source.text, .options = source.options}};
    return write({.report = report,
                  .device = report.devices.at(build.device),
                  .failure = failure,
                  .title = "This kernel does not build.",
                  .file = fileName});
}

}  // namespace clscope::exporting
