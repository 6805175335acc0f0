#pragma once

#include "core/base/result.h"
#include "core/model/report.h"

namespace clscope::analysis {

std::vector<std::size_t> allDevices(const Report& report);

/// The devices that any of the selectors names: by the index that `list` shows, or by part of the
/// device's name, its platform's or its driver's library. With no selector, all.
Result<std::vector<std::size_t>> chooseDevices(const Report& report, const Strings& selectors);

/// The report with only these devices, and without the findings about other devices and their drivers.
Report keepDevices(Report report, const std::vector<std::size_t>& devices);

}  // namespace clscope::analysis
