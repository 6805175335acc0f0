#include <cmath>

#include "app/cli/gather.h"
#include "core/analysis/devices/choose_devices.h"
#include "core/analysis/runs/arguments.h"
#include "core/analysis/runs/plan.h"
#include "core/base/foreign_text.h"
#include "core/files/bundles.h"
#include "core/files/inputs.h"
#include "core/files/runs.h"
#include "core/formats/export/bundle.h"
#include "core/formats/export/run_evidence.h"
#include "core/formats/export/run_file.h"
#include "core/model/json/run_fields.h"
#include "core/os/files.h"
#include "core/present/kernel_run.h"

namespace clscope::cli {
namespace {

Result<> addPairs(const char* flag, const Strings& pairs, Dictionary<std::string>& values) {
    for (const std::string& pair : pairs) {
        const std::size_t equals = pair.find('=');
        if (equals == 0 || equals == std::string::npos)
            return failure(formatText("{} takes NAME=VALUE, and \"{}\" is not that.", flag, pair));
        if (!values.emplace(trimmed(pair.substr(0, equals)), pair.substr(equals + 1)).second)
            return failure(formatText("{} names {} twice.", flag, pair.substr(0, equals)));
    }
    return {};
}

Result<files::OpenedRun> openRun(const Options& options) {
    const RunOptions& given = options.run;
    RunSpec spec = given.spec;
    if (spec.tolerance && (!std::isfinite(*spec.tolerance) || *spec.tolerance < 0))
        return failure("--tolerance needs a number, zero or more.");
    Result<> read = addPairs("--arg", given.arguments, spec.arguments).and_then([&] {
        return addPairs("--expect", given.expectations, spec.expectations);
    });
    for (const std::string& each : given.tuning)
        read = read.and_then([&] { return analysis::addTuning(spec, each); });
    if (!read) return failure(read.error());
    if (files::isScenarioName(options.subject)) {
        const bool describes = !(spec.kernel + spec.global + spec.local + options.buildOptions).empty() ||
                               !spec.arguments.empty() || !spec.expectations.empty();
        if (describes)
            return failure(
                "A scenario has its own kernel, options, sizes, arguments and expectations. Edit the file to "
                "change them.");
        return files::openScenario(spec, options.subject);
    }
    if (spec.global.empty())
        return failure(
            "A kernel needs --global, the number of work-items, such as --global 1024 or --global 64,64.");
    return files::openKernel(options.subject).and_then([&](const std::string& text) {
        spec.source = {.text = text, .options = options.buildOptions};
        return files::gatherRun(spec, options.subject);
    });
}

Result<> checkRunOutputs(const Options& options, const Strings& inputs) {
    std::vector<files::Output> others;
    if (!options.reproducer.empty()) others.push_back({.path = options.reproducer});
    if (!options.run.save.empty())
        others.push_back({.path = options.run.save, .content = files::Content::Scenario});
    if (!options.run.bundle.empty())
        others.push_back({.path = options.run.bundle, .content = files::Content::Bundle});
    return checkOutputs(options, files::Content::Other, inputs, others);
}

std::string whatIsMissing(const Options& options, const KernelRun& run) {
    std::string command = "clscope-cli";
    for (const std::string& word : options.words) command += " " + shellQuoted(word);
    for (const Parameter& each : run.signature.value_or(Signature{}).parameters) {
        if (includes(run.missing, each.name))
            command += " --arg " + shellQuoted(each.name + "=" + analysis::placeholderFor(each));
    }
    return formatText("{} {} a value, which is never guessed. Fill in:\n  {}", listed(run.missing, 40),
                      run.missing.size() == 1 ? "needs" : "need", command);
}

Result<> saveRun(const Options& options, const RunSpec& spec, const KernelRun& run) {
    if (options.run.save.empty()) return {};
    if (!run.signature && spec.scenario.empty())
        return failure("No scenario was saved: its arguments cannot be known until the kernel builds.");
    return files::saveScenario(spec, run.signature.value_or(Signature{}), options.run.save);
}

Result<> writeEvidence(const Options& options, const KernelRun& run, const Report& machine) {
    const Report evidence = exporting::evidenceOf(run, machine);
    if (options.reproducer.empty() && options.run.bundle.empty()) {
        if (!evidence.devices.empty())
            say("Add --reproducer FILE.c or --bundle FILE.zip for what the driver's vendor needs.");
        return {};
    }
    if (evidence.devices.empty()) {
        say(run.verdict == RunVerdict::DriverFault
                ? "For a build that fails, clscope-cli build --reproducer writes the reproducer."
                : "No driver was shown to be at fault, so there is no reproducer or bundle.");
        return {};
    }
    if (!options.run.bundle.empty()) {
        const auto kept =
            files::writeBundle(exporting::bundleFiles(evidence), options.run.bundle, options.force);
        if (!kept) return failure(kept.error());
        for (const std::string& each : *kept) say(each);
    }
    if (options.reproducer.empty()) return {};
    const auto programs = exporting::reproducers(evidence, fileName(options.reproducer));
    if (programs.empty())
        return failure("The data is too large for a C program. --save keeps the launch as a scenario.");
    return os::writeFile(options.reproducer, programs.front().contents);
}

Result<> deliverRun(const Options& options, const KernelRun& run, const Report& machine) {
    return deliver(
        options, [&](exporting::Form form) { return exporting::render(run, machine, form); },
        present::wholeRun(run, machine));
}

}  // namespace

Result<Exit> run(const Options& options) {
    const auto opened = openRun(options);
    if (!opened) return failure(opened.error());
    if (const auto safe = checkRunOutputs(options, opened->inputs); !safe) return failure(safe.error());
    const jobs::Site site = siteFor(options);
    // A bundle tells how the driver was installed.
    const auto explored =
        jobs::perform(site, {}, jobs::Explore{.examine = !options.run.bundle.empty()}).whole();
    if (!explored) return failure(explored.error());
    if (site.settings.cancelled()) return failure("Stopped before anything ran.");
    if (explored->devices.empty())
        return failure("There is no device to run it on. clscope-cli doctor says why.");
    const auto devices = analysis::chooseDevices(*explored, options.devices);
    if (!devices) return failure(devices.error());

    const auto [value, error] = jobs::perform(site, *explored, jobs::Run{*devices, opened->spec});
    if (!error.empty() && value.runs.empty()) return failure(error);
    if (!value.missing.empty()) return failure(whatIsMissing(options, value));
    const Report machine = shareable(options, *explored);
    const KernelRun shared = shareable(options, value, explored->host);
    Strings errors;
    for (const Result<>& each : {deliverRun(options, shared, machine), saveRun(options, opened->spec, value),
                                 writeEvidence(options, shared, machine)}) {
        if (!each) errors.push_back(each.error());
    }
    if (!error.empty()) errors.push_back(error);
    if (!errors.empty()) return failure(join(errors, "\n"));
    if (!value.complete) return cancelled();
    return value.verdict == RunVerdict::Agree ? Exit::Done : Exit::AnswerIsNo;
}

}  // namespace clscope::cli
