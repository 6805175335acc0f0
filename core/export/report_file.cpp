#include "core/export/report_file.h"

#include "core/export/csv.h"
#include "core/export/html.h"
#include "core/export/markdown.h"
#include "core/json/report_json.h"

namespace clscope::exporting {

std::string render(const Report& report, Form form) {
    switch (form) {
    case Form::Html: return toHtml(report);
    case Form::Markdown: return toMarkdown(report);
    case Form::Csv: return toCsv(report);
    case Form::Json: break;
    }
    return json::writeReport(report);
}

}  // namespace clscope::exporting
