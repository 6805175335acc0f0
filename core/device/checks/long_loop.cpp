#include "core/base/units.h"
#include "core/device/checks/checks.h"
#include "resources/embedded.h"

namespace clscope::checks {

void longLoop(Probe& probe) {
    constexpr std::uint32_t turns = 100'000;
    std::uint32_t done = 0;
    std::uint32_t hash = 1;
    for (std::uint32_t i = 0; i < turns; ++i) {
        hash = (hash ^ i) * 16777619U;
        done += hash == 0 ? 2 : 1;
    }
    const Experiment experiment =
        singleLaunch(kernels::long_loop, "long_loop",
                     {scalar("turns", turns),
                      output("out", Element::UInt, {static_cast<double>(done), static_cast<double>(hash)})},
                     {1});

    probe.required();
    Outcome outcome = probe.attempt(experiment);
    if (outcome.kind == Outcome::Kind::Wrong && outcome.actual[1] != experiment.arguments[1].initial &&
        outcome.actual[1][0] < done) {
        probe.result().measured["turns_run"] = outcome.actual[1][0];
        outcome.what = formatText("a loop of {} turns stops after {}, with no error", formatCount(turns),
                                  formatFigure(outcome.actual[1][0]));
    }
    if (!outcome) probe.fail(experiment, outcome);
    probe.succeed("A loop of 100,000 turns runs to its end.");
}

}  // namespace clscope::checks
