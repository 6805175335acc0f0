#pragma once

#include "core/formats/export/reproducer.h"

namespace clscope::exporting {

inline constexpr const char* bundledIssue = "issue.md";
inline constexpr const char* bundledHtml = "report.html";
inline constexpr const char* bundledJson = "report.json";
inline constexpr const char* bundledReproducers = "reproducers";

/// What a vendor needs: the report as HTML and JSON, issue.md, and the reproducers.
std::vector<NamedFile> bundleFiles(const Report& report);

/// The answers to what vendors' bug forms ask.
std::string issueText(const Report& report, const Strings& reproducerNames);

}  // namespace clscope::exporting
