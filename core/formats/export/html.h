#pragma once

#include "core/present/document.h"

namespace clscope::exporting {

/// One file that needs no network and runs no script, with the report's JSON inside it.
std::string toHtml(const Report& report);
/// The same for what is no report, and so holds no JSON.
std::string toHtml(std::string_view title, const present::Document& document);

}  // namespace clscope::exporting
