#pragma once

#include "core/jobs/build_everywhere.h"
#include "core/jobs/explore.h"
#include "core/jobs/run_tasks.h"

// What two clscopes say over ssh: one order, then answers. Each is a line of JSON, which a tab and a
// report may follow. The two may be of different versions, so fields are only ever added.

namespace clscope::remote {

enum class Job : std::uint8_t { Explore, RunTasks, Build };
constexpr auto namesOf(Job /*tag*/) {
    return enumNames("explore", "run_tasks", "build");
}

struct Order {
    Job job = Job::Explore;
    supervisor::Deadlines deadlines;
    supervisor::Scope scope;
    /// For a build, only its devices.
    supervisor::Tasks tasks;
    KernelSource source;
    std::optional<Report> report;
};

struct Answer {
    supervisor::Progress progress;
    std::vector<DeviceBuild> builds;
    std::string error;
    bool last = false;
    std::optional<Report> report;
};

std::string writeOrder(const Order& order);
std::string writeAnswer(const Answer& answer);

/// Whether a line is ours, and not something that a login script printed.
bool isMessage(std::string_view line);
/// The errors are clauses.
Result<Order> readOrder(std::string_view line);
Result<Answer> readAnswer(std::string_view line);

}  // namespace clscope::remote
