#pragma once

#include "core/formats/import/paste.h"
#include "core/model/report.h"

namespace clscope::importing {

/// A report or a refusal; nothing when the paste is not in the reader's dialect.
using Reading = std::optional<Result<Report>>;

Reading readTextListing(Paste& paste);
Reading readClinfoJson(Paste& paste);
Reading readCapsViewer(Paste& paste);
/// A report of ours inside a mail or a code fence.
Reading readPastedReport(Paste& paste);

}  // namespace clscope::importing
