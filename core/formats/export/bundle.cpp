#include "core/formats/export/bundle.h"

#include "core/formats/export/report_file.h"

namespace clscope::exporting {

std::vector<NamedFile> bundleFiles(const Report& report) {
    std::vector<NamedFile> programs = reproducers(report);
    Strings names;
    for (NamedFile& program : programs)
        names.push_back(program.name.insert(0, formatText("{}/", bundledReproducers)));
    std::vector<NamedFile> files{{.name = bundledIssue, .contents = issueText(report, names)},
                                 {.name = bundledHtml, .contents = render(report, Form::Html)},
                                 {.name = bundledJson, .contents = render(report, Form::Json)}};
    appendAll(files, programs);
    return files;
}

}  // namespace clscope::exporting
