#pragma once

#include <memory>
#include <set>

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
    /// The file that it was read from, or that holds it in the history.
    std::string path;
    /// The devices that the user has turned off, as indexes into the report's.
    std::set<std::size_t> leftOut;

    /// For a trace that was made in this window: the machine, and the end of what the program printed.
    std::weak_ptr<Source> tracedOn;
    std::string output;

    /// False for a machine that has yet to be explored.
    [[nodiscard]] bool filled() const { return !live || !report.created.empty(); }
};

using Sources = std::vector<std::shared_ptr<Source>>;

}  // namespace clscope::ui
