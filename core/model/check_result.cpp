#include "core/model/check_result.h"

namespace clscope {

std::string describe(const Repeats& repeats) {
    // Only the third run is made without the optimiser.
    if (repeats.runs < 3)
        return formatText("It failed in {} of {}.", repeats.failures, counted(repeats.runs, "run"));
    return formatText("It failed in {} of {}, {} with -cl-opt-disable.", repeats.failures,
                      counted(repeats.runs, "run"), repeats.failsUnoptimised ? "also" : "but not");
}

void judgeByFailures(CheckResult& result) {
    const auto death = std::ranges::find_if(result.failures, &Cause::isDeath, &Failure::cause);
    const Failure& lead = death == result.failures.end() ? result.failures.front() : *death;
    result.verdict = lead.cause.isDeath() ? Verdict::Crashed : Verdict::Broken;
    if (lead.cause.kind == Mishap::Hung) result.verdict = Verdict::TimedOut;
    result.detail =
        lead.name.empty() ? sentenceOf(lead.cause, lead.what) : formatText("{}: {}.", lead.name, lead.what);
    result.cause = lead.cause;
}

}  // namespace clscope
