#pragma once

#include "core/jobs/job.h"

namespace clscope::jobs {

/// Finds the drivers and enumerates them, each in its own process.
struct Explore {
    static constexpr std::string_view name = "explore";
    using Value = Report;

    Depth depth = Depth::Properties;
    /// Also examine the installation, and try remedies for what is hidden.
    bool examine = false;
    /// Also load them together, as programs do. That is half of the work.
    bool together = true;

    [[nodiscard]] Result<Report> run(const Context<Report>& context) const;
};

void fields(auto& map, Explore& job) {
    map.keep("depth", job.depth);
    map("examine", job.examine);
}

}  // namespace clscope::jobs
