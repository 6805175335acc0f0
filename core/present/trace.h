#pragma once

#include "core/present/document.h"

namespace clscope::present {

/// "darktable crashed after 1,204 OpenCL calls. 2 errors."
Cell traceHeadline(const Report& report);
/// As a shell would take it.
std::string commandText(const ProgramCommand& command);
/// Its timeline, its kernels, and where its time went.
Document traceDetails(const Trace& trace);

/// "Kernel", and the tone in which a timeline draws it.
Cell activityCell(Activity activity);
/// "blur, launch 3: 1.20 ms at 350 ms".
std::string describe(const Span& span);
/// Round times between the two, with their places from 0 to 1.
std::vector<Tick> timeTicks(double from, double to);

}  // namespace clscope::present
