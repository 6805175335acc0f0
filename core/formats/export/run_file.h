#pragma once

#include "core/formats/export/report_file.h"
#include "core/model/kernel_run.h"

namespace clscope::exporting {

/// A run of a kernel as JSON, as HTML, or else as Markdown.
std::string render(const KernelRun& run, const Report& machine, Form form);

}  // namespace clscope::exporting
