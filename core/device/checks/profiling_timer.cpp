#include "core/base/units.h"
#include "core/device/checks/checks.h"
#include "resources/embedded.h"

namespace clscope::checks {
namespace {

Experiment busyWork(std::uint64_t items) {
    constexpr std::uint32_t turns = 2000;
    std::uint32_t state = 1;
    for (std::uint32_t i = 0; i < turns; ++i) {
        state ^= state << 13U;
        state ^= state >> 17U;
        state ^= state << 5U;
    }
    return singleLaunch(kernels::busy, "busy",
                        {scalar("turns", turns), output("out", Element::UInt, {static_cast<double>(state)})},
                        {items}, {1});
}

}  // namespace

void profilingTimer(Probe& probe) {
    constexpr double longEnough = 0.01;
    constexpr std::uint64_t mostItems = std::uint64_t{1} << 26U;
    probe.required();

    // The second run at each size is the one to go by: the first may include a compilation.
    std::uint64_t items = 1;
    for (; items < mostItems; items *= 4) {
        const Outcome first = probe.expect(busyWork(items));
        if (!first) return;
        if (first.hostSeconds > longEnough && probe.attempt(busyWork(items)).hostSeconds > longEnough) break;
    }
    Experiment experiment = busyWork(items);
    experiment.timed = true;
    const Outcome outcome = probe.expect(experiment);
    probe.result().measured = {{"host_seconds", outcome.hostSeconds},
                               {"event_seconds", outcome.eventSeconds}};
    probe.succeed(formatText("The event timer gives {} for a launch that takes {} on the host's clock.",
                             formatQuantity(outcome.eventSeconds, "s"),
                             formatQuantity(outcome.hostSeconds, "s")));
}

}  // namespace clscope::checks
