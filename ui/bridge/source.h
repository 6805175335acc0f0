#pragma once

#include <memory>

#include "core/host/remote/destination.h"
#include "core/model/report.h"

namespace clscope::ui {

/// One of the reports that a window has open.
struct Source {
    std::string name;
    Report report;
    /// Whether it is of a machine that can be asked again, so that work can be added to it.
    bool live = false;
    /// That machine, where it is not this one.
    std::optional<remote::Destination> destination;
    /// Its file in the history.
    std::string keptAs;

    /// False for a machine that has yet to be explored.
    [[nodiscard]] bool filled() const { return !live || !report.created.empty(); }
};

using Sources = std::vector<std::shared_ptr<Source>>;

}  // namespace clscope::ui
