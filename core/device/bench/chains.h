#pragma once

#include "core/device/bench/bench.h"

namespace clscope::bench {

/// A kernel `chains(in, out, turns, salt)` in which each work-item loops over registers and then stores
/// `lanes` elements. Its results repeat every `period` items, so the host can afford to check them all.
struct Chains {
    std::string label;
    GroupProgram program;
    std::string kernel = "chains";
    Element element = Element::UInt;
    /// What it reads first. Operands come from memory, so that nothing can be folded.
    Values in;
    std::uint64_t lanes = 1;
    std::uint64_t period = 1;
    /// The operations or bytes of one work-item in one turn.
    std::uint64_t workPerTurn = 0;
    /// The right output of the first `period` items.
    std::function<Values(std::uint32_t turns, std::uint32_t salt)> expected;
};

/// Grows the turns first, and then the number of work-groups.
Workload chainWorkload(Bench& bench, const Chains& chains);

}  // namespace clscope::bench
