#include "core/formats/export/report_file.h"

#include "core/formats/export/csv.h"
#include "core/formats/export/html.h"
#include "core/formats/export/markdown.h"
#include "core/formats/json/report_json.h"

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
