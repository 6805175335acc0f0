#pragma once

#include "core/base/result.h"
#include "core/model/report.h"

namespace clscope::exporting {

enum class Form : std::uint8_t { Json, Html, Markdown, Csv };

std::string render(const Report& report, Form form);

}  // namespace clscope::exporting
