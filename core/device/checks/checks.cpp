#include "core/device/checks/checks.h"

#include "core/scenario/tasks.h"

namespace clscope::checks {
namespace {

/// Whether a user whose kernel is wrong will be told why.
void measureErrorLog(Probe& probe) {
    const Build wrong{.source = "__kernel void wrong(__global int* out) { out[0] = undeclared; }"};
    const Outcome outcome = probe.attempt({{wrong}}, "", false);
    if (outcome.is(Mishap::NotBuilt))
        probe.result().measured["error_log_bytes"] = static_cast<double>(outcome.buildLog.size());
}

}  // namespace

void run(Probe& probe, const std::vector<SuiteCheck>& suite) {
    const std::string id = probe.result().id;
    if (std::ranges::count(catalog::searchingChecks(), id, &catalog::CheckInfo::id) > 0) {
        Search::named(id)(probe);
        return;
    }
    const auto file = checkFile(id, suite);
    if (!file) {
        probe.decide(Verdict::Skipped, file.error());
        return;
    }
    runFile(probe, *file);
    if (id == basicCheck() && probe.conclude().verdict == Verdict::Works) measureErrorLog(probe);
}

}  // namespace clscope::checks
