#pragma once

#include "core/base/blob.h"
#include "core/base/result.h"

// Files too large to hold. Errors are sentences that name the file.

namespace clscope::os {

Result<Blob> openBlob(const std::string& path);

using Append = std::function<void(std::string_view)>;
/// Makes a file of all that `produce` appends. After a failure there is none.
Result<> writeInPieces(const std::string& path, const std::function<void(const Append&)>& produce);

}  // namespace clscope::os
