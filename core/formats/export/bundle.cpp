#include "core/formats/export/bundle.h"

#include "core/formats/export/report_file.h"
#include "core/formats/zip/zip.h"
#include "core/os/files.h"
#include "core/os/host.h"

namespace clscope::exporting {
namespace {

bool isZip(const std::string& path) {
    return lowerCase(path).ends_with(".zip");
}

}  // namespace

std::vector<NamedFile> bundleFiles(const Report& report) {
    std::vector<NamedFile> programs = reproducers(report);
    Strings names;
    for (NamedFile& program : programs) names.push_back(program.name.insert(0, "reproducers/"));
    std::vector<NamedFile> files{{.name = "issue.md", .contents = issueText(report, names)},
                                 {.name = "report.html", .contents = render(report, Form::Html)},
                                 {.name = "report.json", .contents = render(report, Form::Json)}};
    appendAll(files, programs);
    return files;
}

Result<> checkBundlePath(const std::string& path) {
    if (isZip(path) || path.empty()) return os::checkWritable(path);
    if (os::canCreateIn(path)) return {};
    return failure(formatText("Cannot write {}: it is not a folder that can be made or written.", path));
}

Result<> writeBundle(const std::vector<NamedFile>& files, const std::string& path) {
    if (isZip(path)) {
        const auto archive = zip::write(files, os::timestamp());
        if (!archive) return failure(formatText("Cannot write {}: {}.", path, archive.error()));
        return os::writeFile(path, *archive);
    }
    for (const NamedFile& file : files) {
        const std::string target = path + "/" + file.name;
        auto written = os::makeFolders(os::parentFolder(target)).and_then([&] {
            return os::writeFile(target, file.contents);
        });
        if (!written) return written;
    }
    return {};
}

}  // namespace clscope::exporting
