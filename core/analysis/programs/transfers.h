#pragma once

#include "core/analysis/programs/objects.h"

// Which arguments of a call say what part of a buffer or an image it reaches.

namespace clscope::programs {

enum class Movement : std::uint8_t { None, Copy, Map, OnDevice };

struct Transfer {
    /// The places of arguments. Zero stands for none, but for `memory`.
    struct Reach {
        std::uint8_t memory = 0;
        /// An offset and a size in bytes or, where `isBox`, an origin and a region.
        std::uint8_t start = 0;
        std::uint8_t extent = 0;
        bool isBox = false;
        /// For a box in a buffer: its row pitch, which its slice pitch follows.
        std::uint8_t pitches = 0;
    };

    Movement movement = Movement::None;
    /// The place of the argument that says whether it blocks.
    std::uint8_t blocking = 0;
    std::vector<Reach> reaches;
};

const Transfer& transferOf(Call call);
std::uint64_t bytesMovedBy(const CallMade& call);

}  // namespace clscope::programs
