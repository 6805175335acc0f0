#pragma once

#include "core/base/version.h"
#include "core/model/experiment.h"

// An experiment as C. An opened report may hold anything, so no text goes in unescaped.

namespace clscope::exporting {

/// A string literal.
std::string cString(std::string_view text);
/// Text for one line of a comment, with nothing that could end it.
std::string cComment(std::string_view text);
/// Letters, digits and underscores only.
std::string cIdentifier(std::string_view text);
/// Items with commas between, in lines of a readable length.
std::string cList(const Strings& items);

/// The arrays of inputs and expected values.
std::string cData(const Experiment& experiment);
/// The statements that follow the build in resources/templates/reproducer.c.mustache. They make the
/// calls that core/device/checks/run_experiment.cpp makes, none newer than `version`.
std::string cBody(const Experiment& experiment, Version version);

}  // namespace clscope::exporting
