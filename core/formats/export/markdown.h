#pragma once

#include "core/present/document.h"

namespace clscope::exporting {

/// GitHub's dialect. Nothing that a driver wrote becomes markup, a link or a mention.
std::string toMarkdown(const present::Document& document);
std::string toMarkdown(const Report& report);

}  // namespace clscope::exporting
