#pragma once

#include "core/base/named_file.h"
#include "core/base/result.h"
#include "core/base/text.h"

namespace clscope::files {

/// Whether a bundle of that name is a zip file. Any other is a folder.
bool isZipName(const std::string& path);

/// The files that a bundle in `folder` has or will have, as far as they are known before the run.
Strings bundleParts(const std::string& folder);

/// Writes a bundle, after checkHarmless(). Of an earlier one it replaces or removes only what is as that
/// one left it. Anything else in the way gets another name, unless `force` is set.
/// Returns a sentence for each file that was kept.
Result<Strings> writeBundle(const std::vector<NamedFile>& files, const std::string& path, bool force = false);

}  // namespace clscope::files
