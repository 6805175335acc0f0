#include "core/formats/export/run_file.h"

#include "core/formats/export/html.h"
#include "core/formats/export/markdown.h"
#include "core/formats/json/run_json.h"
#include "core/present/kernel_run.h"

namespace clscope::exporting {

std::string render(const KernelRun& run, const Report& machine, Form form) {
    if (form == Form::Json) return json::writeRun(run);
    const present::Document document = present::wholeRun(run, machine);
    return form == Form::Html ? toHtml("clscope kernel run", document) : toMarkdown(document);
}

}  // namespace clscope::exporting
