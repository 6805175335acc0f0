#pragma once

#include <string_view>

#include "core/model/result.h"

namespace clscope::importing {

bool isZip(std::string_view bytes);

/// The first file of that name in any of an archive's folders. The error is a clause.
Result<std::string> fileInZip(std::string_view archive, std::string_view name);

}  // namespace clscope::importing
