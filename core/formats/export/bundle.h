#pragma once

#include "core/base/result.h"
#include "core/formats/export/reproducer.h"

namespace clscope::exporting {

/// What a vendor needs: the report as HTML and JSON, issue.md, and the reproducers.
std::vector<NamedFile> bundleFiles(const Report& report);

/// A zip file when `path` ends in .zip, and otherwise a folder.
Result<> writeBundle(const std::vector<NamedFile>& files, const std::string& path);
/// Whether writeBundle() is likely to succeed.
Result<> checkBundlePath(const std::string& path);

/// The answers to what vendors' bug forms ask.
std::string issueText(const Report& report, const Strings& reproducerNames);

}  // namespace clscope::exporting
