#pragma once

#include "core/host/supervisor/worker_run.h"

namespace clscope::supervisor {

/// Measures `ids` from the front, for as long as one worker lasts. It always yields a result for the first,
/// unless cancelled. A failure is weighed as a check's is.
void runBenchmarks(const Settings& settings, const Target& target, const Strings& ids,
                   const std::function<void(BenchmarkResult)>& onResult);

}  // namespace clscope::supervisor
