#pragma once

#include <cstdint>
#include <string_view>

namespace clscope::catalog {

enum class Effect : std::uint8_t {
    /// Changes which drivers or devices a program sees.
    Hides,
    /// Changes what a device claims or does.
    Alters,
    /// Only worth recording in a bug report.
    Context,
};

struct Variable {
    /// A name, or the start of several when it ends in an underscore.
    std::string_view name;
    Effect effect = Effect::Context;
    /// Completes "NAME …".
    std::string_view does;
};

/// Null for a variable that has no bearing on OpenCL.
const Variable* findVariable(std::string_view name);

}  // namespace clscope::catalog
