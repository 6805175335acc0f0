#include "core/analysis/runs/tuning.h"

#include "core/analysis/runs/sizes.h"

namespace clscope::analysis {
namespace {

/// The powers of two that divide it, and the largest divisor below each that does not.
Numbers sidesFor(std::uint64_t global, std::uint64_t most) {
    Numbers sides;
    for (std::uint64_t power = 1; power <= most; power *= 2) {
        std::uint64_t side = std::min(power, global);
        while (global % side != 0) --side;
        appendOnce(sides, side);
    }
    return sides;
}

}  // namespace

std::vector<Numbers> groupsToTry(const Numbers& global, std::uint64_t most) {
    constexpr std::uint64_t largestTried = 8192;
    most = std::min(most, largestTried);
    std::vector<std::pair<std::uint64_t, Numbers>> shapes{{1, {}}};
    for (const std::uint64_t size : global) {
        decltype(shapes) longer;
        for (const auto& [items, shape] : shapes) {
            for (const std::uint64_t side :
                 sidesFor(size, std::min(most / items, shape.size() == 2 ? 4 : most)))
                longer.emplace_back(items * side, shape).second.push_back(side);
        }
        shapes = std::move(longer);
    }
    // Each shape costs some drivers a build. In several dimensions, the tiny and the upright never win.
    const std::uint64_t least = std::min<std::uint64_t>(std::ranges::max(shapes).first, 16);
    std::vector<Numbers> groups;
    for (const auto& [items, shape] : shapes) {
        if (global.size() == 1 || (items >= least && (shape[1] <= 32 || shape[0] == global[0])))
            groups.push_back(shape);
    }
    return groups;
}

double medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    return (values.at((values.size() - 1) / 2) + values.at(values.size() / 2)) / 2;
}

std::optional<double> gainOf(const std::vector<double>& baseline, const std::vector<double>& challenger) {
    constexpr std::size_t fewestRounds = 5;
    constexpr double leastGain = 1.03;
    if (std::min(baseline.size(), challenger.size()) < fewestRounds) return std::nullopt;
    std::size_t losses = 0;
    for (const double time : challenger)
        losses += static_cast<std::size_t>(
            std::ranges::count_if(baseline, [&](double other) { return other <= time; }));
    // Mann and Whitney's test. Equals pass it about once in 250 trials, and nine rounds allow one outlier.
    const bool apart = losses <= (challenger.size() >= 9 ? 9U : 0U);
    const double gain = medianOf(baseline) / medianOf(challenger);
    return apart && gain >= leastGain ? std::optional(gain) : std::nullopt;
}

std::string describe(const Variant& variant) {
    Strings parts;
    for (const auto& [name, value] : variant.macros) parts.push_back(formatText("{}={}", name, value));
    parts.push_back(variant.local.empty() ? "the driver's own groups"
                                          : "groups of " + sizesText(variant.local));
    return join(parts, ", ");
}

}  // namespace clscope::analysis
