#include "core/formats/export/report_file.h"

#include "core/base/foreign_text.h"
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

bool startsAsReport(std::string_view bytes) {
    const std::string start = join(split(decodeTextFile(bytes.substr(0, 1024)).value_or(""), " \t\n"), "");
    return start.starts_with(R"({"format":"clscope-report")") || start.starts_with("#clscopereport") ||
           start.starts_with("device_index,device,platform,") ||
           (start.starts_with("<!DOCTYPE") && contains(start, "<title>clscopereport</title>"));
}

}  // namespace clscope::exporting
