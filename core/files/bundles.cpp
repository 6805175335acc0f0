#include "core/files/bundles.h"

#include "core/formats/export/bundle.h"
#include "core/formats/import/open.h"
#include "core/formats/zip/zip.h"
#include "core/os/files.h"
#include "core/os/host.h"

namespace clscope::files {
namespace {

using exporting::bundledHtml;
using exporting::bundledIssue;
using exporting::bundledJson;
using exporting::bundledReproducers;

/// The files of an earlier bundle that are as it left them. A bundle follows from its report, so it needs
/// no list of them: they are made again and compared. The report is there twice, and since an edited one
/// would vouch for itself, each copy speaks only for the other files.
Strings untouchedFiles(const auto& read) {
    Strings names;
    for (const char* witness : {bundledJson, bundledHtml}) {
        const auto report = importing::parseReport(read(witness));
        if (!report) continue;
        for (const NamedFile& file : exporting::bundleFiles(*report)) {
            if (file.name != witness && read(file.name) == file.contents) appendOnce(names, file.name);
        }
    }
    return names;
}

/// Renames issue.md to issue.kept.md, or issue.kept2.md if there is one already, and says so.
Result<> keepAside(const std::string& path, Strings& kept) {
    const std::size_t dot = path.rfind('.');
    std::string aside;
    for (int number = 1; aside.empty() || os::exists(aside); ++number) {
        aside = formatText("{}.kept{}{}", path.substr(0, dot), number > 1 ? formatText("{}", number) : "",
                           path.substr(dot));
    }
    return os::renameFile(path, aside).map([&] {
        kept.push_back(formatText("{} may have been edited, and is kept as {}.", path, fileName(aside)));
    });
}

bool isUntouchedZip(std::string_view archive, const std::vector<NamedFile>& files) {
    const Strings untouched = untouchedFiles([&](const std::string& name) {
        return zip::readMember(archive, name, os::largestInput).value_or("");
    });
    const auto members = zip::memberNames(archive);
    // No report can vouch for the app's picture of it.
    const auto isRetaken = [&](const std::string& name) {
        return name.ends_with(".png") && std::ranges::count(files, name, &NamedFile::name) > 0;
    };
    return members && std::ranges::all_of(*members, [&](const std::string& name) {
               return includes(untouched, name) || isRetaken(name);
           });
}

Result<Strings> writeZip(const std::vector<NamedFile>& files, const std::string& path, bool force) {
    const auto archive = zip::write(files, os::timestamp());
    if (!archive) return failure(formatText("Cannot write {}: {}.", path, archive.error()));
    Strings kept;
    if (const std::string old = force ? "" : os::readPart(path, 0, os::largestInput);
        zip::isArchive(old) && !isUntouchedZip(old, files)) {
        if (const auto moved = keepAside(path, kept); !moved) return failure(moved.error());
    }
    return os::writeFile(path, *archive).map([&] { return kept; });
}

Result<Strings> writeFolder(const std::vector<NamedFile>& files, const std::string& folder, bool force) {
    const auto pathOf = [&](const std::string& name) { return folder + "/" + name; };
    const auto read = [&](const std::string& name) {
        return os::readPart(pathOf(name), 0, os::largestInput);
    };
    const Strings untouched = untouchedFiles(read);
    Strings kept;
    Strings errors;
    // One file that cannot be written does not cost the others.
    for (const NamedFile& file : files) {
        const std::string path = pathOf(file.name);
        const bool inTheWay = !force && os::placeOf(path).wouldBeReplaced() &&
                              !includes(untouched, file.name) && read(file.name) != file.contents;
        const auto written =
            (inTheWay ? keepAside(path, kept) : os::makeFolders(os::parentFolder(path))).and_then([&] {
                return os::writeFile(path, file.contents);
            });
        if (!written) errors.push_back(written.error());
    }
    for (const std::string& program : os::listFolder(pathOf(bundledReproducers))) {
        const std::string name = formatText("{}/{}", bundledReproducers, program);
        if (std::ranges::count(files, name, &NamedFile::name) > 0 || contains(program, ".kept")) continue;
        if (!includes(untouched, name)) {
            kept.push_back(
                formatText("{} is not from this run. It may have been edited, and is kept.", pathOf(name)));
        } else if (const auto removed = os::removeFile(pathOf(name)); !removed) {
            errors.push_back(removed.error());
        }
    }
    if (errors.empty()) return kept;
    appendAll(errors, kept);
    return failure(join(errors, "\n"));
}

}  // namespace

bool isZipName(const std::string& path) {
    return lowerCase(path).ends_with(".zip");
}

Strings bundleParts(const std::string& folder) {
    Strings paths;
    for (const char* name : {bundledIssue, bundledHtml, bundledJson, bundledReproducers})
        paths.push_back(folder + "/" + name);
    const std::string programs = paths.back() + "/";
    for (const std::string& name : os::listFolder(programs)) paths.push_back(programs + name);
    return paths;
}

Result<Strings> writeBundle(const std::vector<NamedFile>& files, const std::string& path, bool force) {
    return isZipName(path) ? writeZip(files, path, force) : writeFolder(files, path, force);
}

}  // namespace clscope::files
