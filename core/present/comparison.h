#pragma once

#include "core/model/comparison.h"
#include "core/present/document.h"

// What changed between two reports, and which of many are odd.

namespace clscope::present {

/// What each of two reports is called, and where it comes from.
struct Side {
    std::string name;
    std::string provenance;
};

Cell headline(const Comparison& comparison);
/// The devices that changed come first.
Document changes(const Comparison& comparison, const std::array<Side, 2>& sides);

Cell headline(const Fleet& fleet);
/// The odd groups come first.
Document changes(const Fleet& fleet);

}  // namespace clscope::present
