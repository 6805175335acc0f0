#pragma once

#include <optional>
#include <string>
#include <vector>

namespace clscope {

struct Match {
    std::string device;
    std::string platform;
    /// The indexes that an ordinary program would use. The first is unknown where such a program fails.
    std::optional<std::size_t> platformIndex;
    std::size_t deviceIndex = 0;
};

struct Rejection {
    std::string device;
    std::string platform;
    std::string why;
    /// Nothing is known against it, but neither is all that was asked for.
    bool unknown = false;
};

/// The answer to "which devices meet these needs?", best first.
struct Selection {
    std::vector<Match> matches;
    std::vector<Rejection> rejected;
    bool fromListing = false;
};

}  // namespace clscope
