#include "app/cli/gather.h"
#include "core/analysis/devices/choose_devices.h"
#include "core/analysis/devices/naming.h"
#include "core/files/inputs.h"
#include "core/formats/export/reproducer.h"
#include "core/formats/json/answer_json.h"
#include "core/model/json/result_fields.h"
#include "core/os/files.h"
#include "core/present/answers.h"

namespace clscope::cli {
namespace {

/// The kernel, once it is known that no output would harm it or its headers.
Result<KernelSource> readKernel(const Options& options) {
    const auto text = files::openKernel(options.subject);
    if (!text) return failure(text.error());
    KernelSource source{.text = *text, .options = options.buildOptions};
    Strings inputs = files::includedFiles(options.subject, source);
    inputs.push_back(options.subject);
    std::vector<files::Output> others;
    if (!options.reproducer.empty()) others.push_back({.path = options.reproducer});
    return checkOutputs(options, files::Content::Other, inputs, others).map([&] {
        return std::move(source);
    });
}

/// Another machine starts in another working folder, but may share this one's files.
std::string folderOf(const Options& options) {
    if (options.subject == "-") return {};
    const std::string folder = os::parentFolder(options.subject);
    return options.ssh ? os::realPath(folder) : folder;
}

present::Document describe(const Report& explored, const std::vector<DeviceBuild>& builds) {
    const Strings labels = analysis::deviceLabels(explored);
    present::Document text;
    for (const DeviceBuild& each : builds) {
        text.emplace_back(present::Heading{
            formatText("{}: {}", labels[each.device], present::blameCell(each.blame).text), 1});
        appendAll(text, present::buildResult(each));
        if (!each.attempt.log.empty())
            appendAll(text, {present::Heading{"Log"}, present::Code{each.attempt.log}});
    }
    return text;
}

/// For a driver's fault where there is one, since that is what a vendor can use.
Result<> writeReproducer(const Options& options, const Report& explored,
                         const std::vector<DeviceBuild>& builds, const KernelSource& source) {
    const auto worst = std::ranges::max_element(builds, {}, &DeviceBuild::blame);
    if (options.reproducer.empty() || worst == builds.end() || worst->blame == Blame::Nobody) return {};
    if (source.options != options.buildOptions)
        say(formatText("The reproducer's options are {}, to name nobody. --identify keeps them as they were.",
                       source.options));
    return os::writeFile(options.reproducer,
                         exporting::buildReproducer(explored, *worst, source, fileName(options.reproducer)));
}

}  // namespace

Result<Exit> build(const Options& options) {
    const auto source = readKernel(options);
    if (!source) return failure(source.error());
    const jobs::Site site = siteFor(options);
    const auto explored = jobs::perform(site, {}, jobs::Explore{}).whole();
    if (!explored) return failure(explored.error());
    if (explored->devices.empty() && !site.settings.cancelled())
        return failure("There is no device to build on. clscope-cli doctor says why.");
    auto builds = analysis::chooseDevices(*explored, options.devices).and_then([&](const auto& devices) {
        return jobs::perform(site, *explored, jobs::Build{devices, *source, folderOf(options)}).whole();
    });
    if (!builds) return failure(builds.error());
    const Report shared = shareable(options, *explored);
    *builds = shareable(options, std::move(*builds), explored->host);

    const auto delivered =
        deliver(
            options, [&](exporting::Form /*json*/) { return json::writeBuilds(*builds); },
            describe(shared, *builds))
            .and_then([&] {
                return writeReproducer(options, shared, *builds, shareable(options, *source, explored->host));
            });
    if (!delivered) return failure(delivered.error());
    if (site.settings.cancelled()) return cancelled();
    return std::ranges::all_of(*builds, [](const DeviceBuild& each) { return each.blame == Blame::Nobody; })
               ? Exit::Done
               : Exit::AnswerIsNo;
}

}  // namespace clscope::cli
