#pragma once

#include "core/model/experiment.h"

// Shorthand for describing experiments.

namespace clscope::checks {

Argument input(std::string name, Element element, Values values);
Argument scalar(std::string name, std::uint32_t value);
/// A buffer that must end up between `low` and `high`. It starts with values that are all wrong,
/// so that a kernel that never ran cannot pass.
Argument output(std::string name, Element element, Values low, Values high);
Argument output(std::string name, Element element, const Values& exactly);
/// A buffer that starts as `before` and must end as `after`.
Argument changed(std::string name, Element element, Values before, const Values& after);

/// An experiment with one launch, to which all the arguments are passed in order.
Experiment singleLaunch(std::string_view source, std::string kernel, std::vector<Argument> arguments,
                        Numbers global, Numbers local = {});

/// The values of `f(0)` to `f(count - 1)`.
Values tabulate(std::size_t count, const auto& f) {
    Values values;
    for (std::uint32_t i = 0; i < count; ++i) values.push_back(static_cast<double>(f(i)));
    return values;
}

}  // namespace clscope::checks
