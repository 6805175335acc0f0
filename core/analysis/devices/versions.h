#pragma once

#include "core/model/report.h"

namespace clscope::analysis {

/// The three versions that a program for one device depends on.
struct VersionRow {
    /// Of the headers that a compiler finds first.
    std::optional<Version> compiles;
    std::optional<Version> links;
    Version runs;

    /// The oldest of those that are known: what CL_TARGET_OPENCL_VERSION should select.
    [[nodiscard]] Version safe() const {
        return std::min({runs, compiles.value_or(runs), links.value_or(runs)});
    }
};

std::optional<Version> headerVersion(const Report& report);
VersionRow versionsFor(const Report& report, const Device& device);

}  // namespace clscope::analysis
