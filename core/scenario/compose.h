#pragma once

#include "core/scenario/scenario.h"

// Shorthand for making a scenario in C++.

namespace clscope::scenario {

/// Something for a kernel, and what it must hold afterwards.
struct Argument {
    Create create;
    std::optional<Expect> expect;
};

/// By exact values where the bounds allow no other, and the type can hold them.
Expect between(std::string name, Element element, const Values& low, const Values& high);

Argument input(std::string name, Element element, const Values& values);
Argument scalar(std::string name, std::uint32_t value);
/// A buffer that must end up between `low` and `high`. It starts with values that are all wrong,
/// so that a kernel that never ran cannot pass.
Argument output(std::string name, Element element, const Values& low, const Values& high);
Argument output(std::string name, Element element, const Values& exactly);

/// Builds, creates the arguments, makes the launches and judges the outputs. A launch that names no
/// arguments is given all of them, in order.
Scenario compose(Build program, const std::vector<Argument>& arguments, std::vector<Launch> launches);

/// The values of `f(0)` to `f(count - 1)`.
Values tabulate(std::size_t count, const auto& f) {
    Values values;
    for (std::uint32_t i = 0; i < count; ++i) values.push_back(static_cast<double>(f(i)));
    return values;
}

}  // namespace clscope::scenario
