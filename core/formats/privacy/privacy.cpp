#include "core/formats/privacy/privacy.h"

#include <array>

#include "core/analysis/findings/findings.h"
#include "core/analysis/findings/wording.h"
#include "core/base/ascii.h"
#include "core/formats/privacy/strangers.h"

namespace clscope::analysis {
namespace {

/// Default accounts and hosts, which point to nobody and are also words that reports need.
bool identifiesNobody(const std::string& name) {
    constexpr std::array common{
        "root",   "user",   "admin", "localhost", "local", "ubuntu", "debian", "fedora", "arch", "linux",
        "nvidia", "intel",  "amd",   "arm",       "mesa",  "pocl",   "cuda",   "opencl", "gpu",  "cpu",
        "device", "kernel", "build", "lib",       "usr",   "opt",    "etc",    "dev",    "tmp",  "home"};
    return name.size() < 2 || includes(common, lowerCase(name)) || lowerCase(name) == "windows";
}

/// Windows takes either slash and either letter case for the same path. The length stays as it is.
std::string foldedPath(std::string_view text) {
    return replaced(lowerCase(text), "\\", "/");
}

/// Replaces `word` wherever `stands(before, after)` holds for the characters around it. It is looked for in
/// `searched`, which is `text` or a form of it with the same length.
void replaceWord(std::string& text, std::string_view searched, const std::string& word, std::string_view with,
                 const auto& stands) {
    std::string result;
    std::size_t done = 0;
    for (auto at = searched.find(word); at != std::string::npos; at = searched.find(word, at + word.size())) {
        if (!stands(at == 0 ? ' ' : text[at - 1],
                    at + word.size() == text.size() ? ' ' : text[at + word.size()]))
            continue;
        result.append(text, done, at - done).append(with);
        done = at + word.size();
    }
    if (done > 0) text = result + text.substr(done);
}

/// NVIDIA_VISIBLE_DEVICES and its kin can hold UUIDs.
void removeUuids(std::string& text) {
    constexpr std::string_view shape = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    const auto fits = [](char wanted, char c) {
        return wanted == '-' ? c == '-' : contains("0123456789abcdefABCDEF", {&c, 1});
    };
    for (std::size_t at = 0; at + shape.size() <= text.size(); ++at) {
        // A class of devices in Windows' registry is the same on every machine.
        if (text[at + 8] == '-' && !std::string_view(text).substr(0, at).ends_with("\\Class\\{") &&
            std::ranges::equal(shape, std::string_view(text).substr(at, shape.size()), fits))
            text.replace(at, shape.size(), shape);
    }
}

void scrubAnswers(const Scrubber& scrub, Answers& answers) {
    for (const char* name : {"CL_DEVICE_UUID", "CL_DRIVER_UUID", "CL_DEVICE_LUID"})
        answers.properties.erase(name);
    for (auto& [name, value] : answers.properties) {
        if (auto* text = std::get_if<std::string>(&value)) scrub(*text);
    }
    for (auto& [name, why] : answers.unanswered) scrub.inProse(why);
}

void scrubResults(const Scrubber& scrub, Device& device) {
    for (CheckResult& check : device.checks) {
        scrub(check.buildLog);
        scrub(check.driverOutput);
        scrub.inProse(check.detail);
        for (CheckCase& part : check.cases) scrub.inProse(part.detail);
        for (Failure& failure : check.failures) {
            scrub.inProse(failure.what);
            for (Mismatch& mismatch : failure.mismatches) scrub(mismatch.actual);
        }
    }
    for (BenchmarkResult& benchmark : device.benchmarks) {
        scrub.inProse(benchmark.detail);
        for (std::string& note : benchmark.notes) scrub.inProse(note);
    }
}

void scrubLoader(const Scrubber& scrub, Loader& loader) {
    for (std::string* text : {&loader.path, &loader.detail, &loader.vendorsFolder}) scrub(*text);
}

void scrubDriver(const Scrubber& scrub, Driver& driver) {
    for (std::string* text : {&driver.registeredBy, &driver.library, &driver.path}) scrub(*text);
    scrub.inProse(driver.detail);
    for (std::string& name : driver.missingDependencies) scrub(name);
    for (Incident& incident : driver.incidents) scrub(incident.output);
}

void scrubTrial(const Scrubber& scrub, Trial& trial) {
    scrub(trial.loader);
    scrub(trial.detail);
    for (SeenPlatform& platform : trial.platforms) {
        scrub(platform.name);
        scrub(platform.version);
        for (std::string& device : platform.devices) scrub(device);
    }
}

void scrubInstallation(const Scrubber& scrub, Installation& installation) {
    for (HeaderFile& header : installation.headers) scrub(header.path);
    for (Loader& loader : installation.otherLoaders) scrubLoader(scrub, loader);
    for (DeviceNode& node : installation.nodes) scrub(node.group);
    scrub(installation.linkLibrary);
    scrub(installation.unwritableCache);
}

void scrubListing(Report& report) {
    constexpr std::size_t mostStrangers = 32;
    std::vector<std::string*> lines;
    for (ListingLine& line : report.listing->unread) lines.push_back(&line.text);
    std::vector<std::string*> texts = lines;
    const auto addAnswers = [&](Answers& answers) {
        for (auto& [name, why] : answers.unanswered) texts.push_back(&why);
        for (auto& [name, value] : answers.properties) {
            if (auto* text = std::get_if<std::string>(&value)) texts.push_back(text);
        }
    };
    std::ranges::for_each(report.platforms, addAnswers);
    std::ranges::for_each(report.devices, addAnswers);
    std::vector<Host> strangers;
    for (std::string* text : texts) {
        for (const Host& stranger : removeStrangers(*text)) {
            if (strangers.size() < mostStrangers) appendOnce(strangers, stranger);
        }
    }
    for (std::string* line : lines) {
        for (const Host& stranger : strangers) Scrubber{stranger}(*line);
        removeUuids(*line);
        // An identifier that is cut or oddly spelt has no shape to be found by.
        if (const auto at = line->find("UID"); at != std::string::npos && line->size() > at + 3)
            line->replace(at + 3, std::string::npos, " …");
    }
}

}  // namespace

Scrubber::Scrubber(const Host& host)
    : windows_(onWindows(host)), home_(windows_ ? foldedPath(host.home) : host.home) {
    while (home_.ends_with('/')) home_.pop_back();
    for (const std::string& name : {host.name, host.name.substr(0, host.name.find('.'))}) {
        if (!identifiesNobody(name)) names_.emplace_back(name, "HOST");
    }
    if (!identifiesNobody(host.user)) names_.emplace_back(host.user, "USER");
}

void Scrubber::operator()(std::string& text) const {
    scrub(text, false);
}

void Scrubber::inProse(std::string& text) const {
    scrub(text, true);
}

void Scrubber::scrub(std::string& text, bool prose) const {
    if (!home_.empty())
        replaceWord(text, windows_ ? foldedPath(text) : text, home_, "~", [](char before, char after) {
            return !isAlphanumeric(before) && !isAlphanumeric(after) && after != '-' && after != '_';
        });
    for (const auto& [name, standIn] : names_) {
        replaceWord(text, text, name, standIn, [prose](char before, char after) {
            return !isAlphanumeric(before) && !isAlphanumeric(after) &&
                   (!prose || contains("/\\@=", {&before, 1}) || contains("/\\@", {&after, 1}));
        });
    }
    removeUuids(text);
}

Report anonymised(Report report) {
    const bool identified =
        !report.host.name.empty() || !report.host.user.empty() || !report.host.home.empty();
    const Scrubber scrub(report.host);
    report.host.name = report.host.user = report.host.home = "";
    scrub(report.host.kernel);
    if (report.listing) scrubListing(report);
    for (auto& [name, value] : report.environment) scrub(value);
    if (report.loader) scrubLoader(scrub, *report.loader);
    if (report.installation) scrubInstallation(scrub, *report.installation);
    for (Driver& driver : report.drivers) scrubDriver(scrub, driver);
    for (Trial& trial : report.trials) scrubTrial(scrub, trial);
    for (Platform& platform : report.platforms) scrubAnswers(scrub, platform);
    for (Device& device : report.devices) {
        scrubAnswers(scrub, device);
        scrubResults(scrub, device);
    }
    // Findings are written again from the cleaned facts, which also keeps their commands rightly quoted.
    if (identified || report.listing) report.findings = findings(report);
    return report;
}

}  // namespace clscope::analysis
