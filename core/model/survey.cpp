#include "core/model/survey.h"

namespace clscope {
namespace {

void add(Survey& survey, const LoadFailed& event) {
    survey.driver.state = DriverState::Unloadable;
    survey.driver.problem = event.problem;
    survey.driver.detail = event.detail;
}

void add(Survey& survey, const DriverLoaded& event) {
    if (!event.path.empty()) survey.driver.path = event.path;
}

void add(Survey& survey, const PlatformFound& event) {
    if (event.platform != survey.platforms.size() || event.platform >= mostPlatforms) return;
    survey.platforms.emplace_back();
    survey.devices.emplace_back();
}

void add(Survey& survey, const DevicesFound& event) {
    if (event.platform >= survey.platforms.size()) return;
    survey.platforms[event.platform].devicesError = event.error;
    if (event.cause) survey.listRefused = event.cause;
    auto& devices = survey.devices[event.platform];
    devices.resize(std::max(devices.size(), std::min(event.count, mostDevices)));
}

void add(Survey& survey, const PropertyRead& event) {
    Answers* answers = survey.answersOf(event.platform, event.device);
    if (!answers) return;
    if (event.value) {
        answers->properties[event.name] = *event.value;
        answers->unanswered.erase(event.name);
        answers->causes.erase(event.name);
    } else if (!answers->has(event.name)) {
        // The first reason stands: a later worker only knows that it skipped the query.
        answers->unanswered.emplace(event.name, event.complaint);
        if (event.cause) answers->causes.emplace(event.name, *event.cause);
    }
    if (event.malformed) answers->malformed[event.name] = event.complaint;
}

void add(Survey& survey, const FormatsRead& event) {
    if (!survey.answersOf(event.platform, event.device)) return;
    survey.devices[event.platform][event.device].imageFormats = event.lists;
}

void add(Survey& survey, const LoaderTried& event) {
    survey.loader = event;
}

}  // namespace

Answers* Survey::answersOf(std::size_t platform, std::optional<std::size_t> device) {
    if (platform >= platforms.size()) return nullptr;
    if (!device) return &platforms[platform];
    return *device < devices[platform].size() ? &devices[platform][*device] : nullptr;
}

std::size_t Survey::deviceCount() const {
    std::size_t count = 0;
    for (const auto& each : devices) count += each.size();
    return count;
}

void apply(Survey& survey, const Event& event) {
    std::visit(
        [&](const auto& each) {
            if constexpr (requires { add(survey, each); }) add(survey, each);
        },
        event);
}

void assemble(Report& report, const std::vector<Survey>& surveys) {
    report.drivers.clear();
    report.platforms.clear();
    report.devices.clear();
    for (const Survey& survey : surveys) {
        for (std::size_t p = 0; p < survey.platforms.size(); ++p) {
            for (std::size_t d = 0; d < survey.devices[p].size(); ++d) {
                Device& device = report.devices.emplace_back(survey.devices[p][d]);
                device.platform = report.platforms.size();
                device.indexInPlatform = d;
                device.listIndex = report.devices.size() - 1;
            }
            report.platforms.emplace_back(survey.platforms[p]).driver = report.drivers.size();
        }
        report.drivers.push_back(survey.driver);
    }
}

}  // namespace clscope
