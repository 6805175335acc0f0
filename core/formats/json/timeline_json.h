#pragma once

#include "core/model/trace.h"

namespace clscope::json {

/// Chrome's Trace Event Format, which Perfetto opens. Each lane is a thread of one process.
std::string writeTimeline(const Trace& trace);

}  // namespace clscope::json
