#include "core/export/report_file.h"

#include "core/export/csv.h"
#include "core/export/html.h"
#include "core/export/markdown.h"
#include "core/json/report_json.h"
#include "core/model/foreign_text.h"
#include "core/os/files.h"

namespace clscope::exporting {
namespace {

Result<Report> parseReport(std::string_view bytes) {
    const std::string decoded = decodeTextFile(bytes);
    const std::string_view text = trimmed(decoded);
    if (text.empty()) return failure("it is empty");
    if (text.starts_with('{') || text.starts_with('[')) return json::readReport(text);
    if (const auto embedded = jsonInHtml(text)) return json::readReport(*embedded);
    return failure("it is not a clscope report, in JSON or in HTML");
}

}  // namespace

std::string render(const Report& report, Form form) {
    switch (form) {
    case Form::Html: return toHtml(report);
    case Form::Markdown: return toMarkdown(report);
    case Form::Csv: return toCsv(report);
    case Form::Json: break;
    }
    return json::writeReport(report);
}

Result<Report> openReport(const std::string& path) {
    const auto bytes = path == "-" ? os::readStandardInput() : os::readFile(path);
    if (!bytes) return failure(bytes.error());
    return parseReport(*bytes).map_error([&](const std::string& why) {
        return formatText("Cannot open {}: {}.", path == "-" ? "standard input" : path, why);
    });
}

}  // namespace clscope::exporting
