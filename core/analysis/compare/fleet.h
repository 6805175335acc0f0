#pragma once

#include <unordered_map>

#include "core/analysis/compare/readings.h"

namespace clscope::compare {

/// Sorts the reports of many machines into groups. Of reports that are alike it holds only one.
class FleetSorter {
public:
    /// `node` is the report's place among all, so that they may be added in any order.
    void add(std::size_t node, Report report);
    /// `names` has an entry for each place.
    [[nodiscard]] Fleet groups(const Strings& names) const;

    struct Variant {
        /// With nothing left that is incidental, or that varies by a little.
        Report report;
        std::vector<std::size_t> nodes;
    };

private:
    std::unordered_map<std::size_t, std::vector<Variant>> variants_;
    Readings readings_;
};

}  // namespace clscope::compare
