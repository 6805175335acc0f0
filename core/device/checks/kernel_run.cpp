#include "core/device/checks/checks.h"
#include "resources/embedded.h"

namespace clscope::checks {

Experiment firstRun() {
    constexpr std::size_t items = 256;
    return singleLaunch(
        kernels::first_run, "first_run",
        {input("in", Element::UInt, tabulate(items, [](auto i) { return i; })),
         output("out", Element::UInt, tabulate(items, [](auto i) { return (i * 3) + 1000; }))},
        {items});
}

void kernelRun(Probe& probe) {
    probe.required();
    if (!probe.expect(firstRun())) return;
    probe.succeed("A kernel builds and runs, and all 256 results are right.");

    // Whether a user whose kernel is wrong will be told why.
    const Outcome wrong = probe.attempt(
        {.source = "__kernel void wrong(__global int* out) { out[0] = undeclared; }"}, "", false);
    if (wrong.kind == Outcome::Kind::NotBuilt)
        probe.result().measured["error_log_bytes"] = static_cast<double>(wrong.buildLog.size());
}

}  // namespace clscope::checks
