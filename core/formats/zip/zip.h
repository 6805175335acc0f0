#pragma once

#include "core/base/named_file.h"
#include "core/base/result.h"
#include "core/base/text.h"

// Zip archives in memory, as far as bundles need them: no encryption, and nothing of 4 GiB or more.
// Errors are clauses, such as "the zip file holds no report.json".

namespace clscope::zip {

/// Each file is dated `timestamp`, which reads "2026-12-25T10:00:00Z".
Result<std::string> write(const std::vector<NamedFile>& files, std::string_view timestamp);

/// Whether the bytes start as an archive does.
bool isArchive(std::string_view bytes);

Result<Strings> memberNames(std::string_view archive);

/// The member of that name, or else the first of that name in a folder. It is refused, before any of it
/// is unpacked, when it holds more than `limit` bytes.
Result<std::string> readMember(std::string_view archive, std::string_view name, std::size_t limit);

}  // namespace clscope::zip
