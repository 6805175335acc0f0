#pragma once

#include "core/base/result.h"
#include "core/model/report.h"

namespace clscope::exporting {

enum class Form : std::uint8_t { Json, Html, Markdown, Csv };

std::string render(const Report& report, Form form);

/// Whether the bytes start as one of those forms does, however they go on.
bool startsAsReport(std::string_view bytes);

}  // namespace clscope::exporting
