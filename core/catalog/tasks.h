#pragma once

#include <span>

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/catalog/benchmarks.h"

// What the checks and benchmarks are, for code that only shows or schedules them.

namespace clscope::catalog {

struct CheckInfo {
    std::string_view id;
    std::string_view label;
    /// Completes "The device fails to …".
    std::string_view ability;
    std::string_view method;
    /// The part of the specification that makes a failure the driver's fault.
    std::string_view citation;
};

/// In the order in which they run and are shown.
std::span<const CheckInfo> checks();

/// For an id from a later version, a row that is labelled with `id` and borrows its text.
CheckInfo checkInfo(std::string_view id);

/// The heading for the group that an id starts with.
std::string taskGroupLabel(std::string_view id);

struct TaskIds {
    Strings checks;
    Strings benchmarks;
};

TaskIds allTasks();
/// Those of `among` that a list of ids and groups names, with commas between.
Result<TaskIds> chooseTasks(const TaskIds& among, std::string_view list);

inline constexpr std::string_view basicCheck = "kernel.run";

}  // namespace clscope::catalog
