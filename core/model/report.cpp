#include "core/model/report.h"

namespace clscope {
namespace {

template <class Item>
const Item* withId(const std::vector<Item>& items, std::string_view id) {
    const auto found = std::ranges::find(items, id, &Item::id);
    return found == items.end() ? nullptr : &*found;
}

}  // namespace

std::string_view toolVersion() {
    return CLSCOPE_VERSION;
}

const CheckResult* Device::check(std::string_view id) const {
    return withId(checks, id);
}

const BenchmarkResult* Device::benchmark(std::string_view id) const {
    return withId(benchmarks, id);
}

std::optional<double> Device::figure(std::string_view id) const {
    const BenchmarkResult* result = benchmark(id);
    return result && result->state == BenchmarkState::Measured ? result->value : std::nullopt;
}

const Platform& Report::platformOf(const Device& device) const {
    return platforms.at(device.platform);
}

const Driver* Report::driverOf(const Device& device) const {
    const auto index = platformOf(device).driver;
    return index ? &drivers.at(*index) : nullptr;
}

const Trial* Report::trial(TrialKind kind, std::optional<std::size_t> driver) const {
    const auto found = std::ranges::find_if(trials, [&](const Trial& each) {
        return each.kind == kind && (!driver || (!each.drivers.empty() && each.drivers.front() == *driver));
    });
    return found == trials.end() ? nullptr : &*found;
}

std::size_t Report::countFindings(Severity severity) const {
    return static_cast<std::size_t>(std::ranges::count(findings, severity, &Finding::severity));
}

}  // namespace clscope
