#pragma once

#include <span>

#include "core/model/report.h"

// What a device may claim, by the names that requirements and scenario files use.

namespace clscope::catalog {

struct Feature {
    std::string_view name;
    std::optional<bool> (*claimed)(const Device&);
    /// What says so.
    std::string_view evidence;
};

std::span<const Feature> features();

struct Claim {
    /// Nothing when the device's answers do not say.
    std::optional<bool> made;
    std::string evidence;
};

/// For a feature, an extension, a feature macro of OpenCL C, or a version of it such as "CL1.2".
/// Nothing for any other name.
std::optional<Claim> claimOf(const Device& device, std::string_view name);

/// The names that claimOf() takes, for a message.
std::string featureChoices();

}  // namespace clscope::catalog
