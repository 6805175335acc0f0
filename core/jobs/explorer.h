#pragma once

#include "core/host/remote/destination.h"
#include "core/jobs/messages.h"

namespace clscope::remote {

/// The supervisor's three jobs, done on this machine or on another. After an error from another, the last
/// report that was observed is all that there is.
struct Explorer {
    supervisor::Settings settings;
    /// Nothing for this machine.
    std::optional<Destination> destination;

    [[nodiscard]] Result<Report> explore(supervisor::Scope scope) const;
    [[nodiscard]] Result<Report> runTasks(const Report& report, const supervisor::Tasks& tasks) const;
    [[nodiscard]] Result<std::vector<DeviceBuild>> build(const Report& report,
                                                         const std::vector<std::size_t>& devices,
                                                         const KernelSource& source) const;
};

/// The other end: reads one order from standard input and answers it. It ends when that input does.
int serve();

}  // namespace clscope::remote
