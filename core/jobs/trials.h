#pragma once

#include "core/host/supervisor/supervisor.h"

// Ways of loading drivers other than one at a time, which show what programs will meet.

namespace clscope::jobs {

/// Adds trials to the report. One that was hindered shows nothing about a driver, and leaves only its excuse.
void keepTrials(const supervisor::Settings& settings, std::vector<Trial> trials, Report& report);

/// Everything through the loader, with the environment untouched.
Trial tryTogether(const supervisor::Settings& settings);
/// A driver that programs cannot see, loaded by its library's name.
Trial tryAlone(const supervisor::Settings& settings, const Driver& driver, std::size_t index);

/// Where drivers that work alone fail together: the pairs in which the first does.
std::vector<Trial> findClashes(const supervisor::Settings& settings, const Report& report);
/// The same for drivers that list their devices together, yet cannot run a kernel.
std::vector<Trial> findRunClashes(const supervisor::Settings& settings, const Report& report);

/// C++ programs, other loaders, variables that reveal devices, and none of those that hide them.
std::vector<Trial> tryVariations(const supervisor::Settings& settings, const Report& report);

}  // namespace clscope::jobs
