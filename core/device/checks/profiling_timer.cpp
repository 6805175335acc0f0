#include "core/base/units.h"
#include "core/device/checks/checks.h"
#include "resources/embedded.h"

namespace clscope::checks {
namespace {

Scenario busyWork(std::uint64_t items, bool timed = false) {
    constexpr std::uint32_t turns = 2000;
    std::uint32_t state = 1;
    for (std::uint32_t i = 0; i < turns; ++i) {
        state ^= state << 13U;
        state ^= state >> 17U;
        state ^= state << 5U;
    }
    return compose({.source = std::string(kernels::busy)},
                   {scalar("turns", turns), output("out", Element::UInt, {static_cast<double>(state)})},
                   {{.kernel = "busy", .global = {items}, .local = {1}, .timed = timed}});
}

void profilingTimer(Probe& probe) {
    constexpr double longEnough = 0.01;
    constexpr std::uint64_t mostItems = std::uint64_t{1} << 26U;
    probe.claimFeature({});

    // The second run at each size is the one to go by: the first may include a compilation.
    std::uint64_t items = 1;
    for (; items < mostItems; items *= 4) {
        const Outcome first = probe.expect(busyWork(items));
        if (!first) return;
        if (first.hostSeconds > longEnough && probe.attempt(busyWork(items)).hostSeconds > longEnough) break;
    }
    const Outcome outcome = probe.expect(busyWork(items, true));
    probe.result().measured = {{"host_seconds", outcome.hostSeconds},
                               {"event_seconds", outcome.eventSeconds}};
    probe.succeed(formatText("The event timer gives {} for a launch that takes {} on the host's clock.",
                             formatQuantity(outcome.eventSeconds, "s"),
                             formatQuantity(outcome.hostSeconds, "s")));
}

constexpr catalog::CheckInfo profilingTimerInfo{
    .id = "timer.profiling",
    .place = 210,
    .label = "Event timer",
    .ability = "time a kernel with its event timer",
    .method =
        "After a warm-up, compares a long kernel's event times with the host's clock. Only a tenfold gap, "
        "five times running, is a fault.",
    .citation = "OpenCL API specification, Profiling Operations on Memory Objects and Kernels"};
const Search runProfilingTimer(profilingTimerInfo, profilingTimer);

}  // namespace
}  // namespace clscope::checks
