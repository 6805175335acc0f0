#pragma once

#include "core/model/report.h"

namespace clscope::exporting {

/// One file that needs no network and runs no script, with the report's JSON inside it.
std::string toHtml(const Report& report);

}  // namespace clscope::exporting
