#pragma once

#include "core/model/kernel_run.h"
#include "core/scenario/scenario.h"

// What a scenario's kernels do that bears on whether devices owe the same result.

namespace clscope::analysis {

/// The differences that something can explain.
enum class Explains : std::uint8_t { Any, Integers, NonFinite };

/// Something that the specification leaves to each device.
struct OpenEnd {
    Explains explains = Explains::Any;
    RunDiagnosis diagnosis;
};

inline constexpr std::string_view groupSizeLeftOpen = "group_size";

struct Traits {
    /// Whether the result can depend on the work-group's size.
    bool knowsItsGroup = false;
    bool loops = false;
    /// The least precise type of real that it computes in.
    std::optional<scenario::Element> coarsestReal;
    /// Whether signed arithmetic works on anything that may be large.
    bool mayOverflow = false;
    std::vector<OpenEnd> openEnds;
};

Traits traitsOf(const scenario::Scenario& work);

/// Those that can explain the differences.
std::vector<RunDiagnosis> openEndsFor(const Traits& traits, const scenario::Scenario& work,
                                      const std::vector<Disagreement>& differences);

}  // namespace clscope::analysis
