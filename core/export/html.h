#pragma once

#include "core/model/report.h"

namespace clscope::exporting {

/// One file that needs no network and runs no script, with the report's JSON inside it.
std::string toHtml(const Report& report);

/// That JSON; nothing when the text is not such a file.
std::optional<std::string_view> jsonInHtml(std::string_view html);

}  // namespace clscope::exporting
