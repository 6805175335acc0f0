#include "core/files/suite.h"

#include "core/base/ascii.h"
#include "core/base/foreign_text.h"
#include "core/os/files.h"
#include "core/scenario/tasks.h"

namespace clscope::files {
namespace {

constexpr std::size_t mostChecks = 1024;
/// All of a suite goes to each worker, and over ssh.
constexpr std::size_t largestSuite = 12 * mebi;
constexpr std::size_t errorsShown = 10;
constexpr std::string_view scenarioSuffix = ".toml";

std::string idPart(std::string_view name) {
    std::string part = lowerCase(name);
    std::ranges::replace_if(part, [](char c) { return !isWordCharacter(c); }, '_');
    return part;
}

struct Entry {
    std::string id;
    std::string path;
};

std::vector<Entry> entriesIn(const std::string& folder, const std::string& group, bool descend) {
    std::vector<Entry> entries;
    for (const std::string& name : os::listFolder(folder)) {
        // Editors and macOS leave hidden files beside real ones.
        if (name.starts_with('.')) continue;
        const std::string path = formatText("{}/{}", folder, name);
        if (os::isFolder(path)) {
            if (descend) appendAll(entries, entriesIn(path, idPart(name), false));
        } else if (lowerCase(name).ends_with(scenarioSuffix)) {
            entries.push_back(
                {group + "." + idPart(name.substr(0, name.size() - scenarioSuffix.size())), path});
        }
    }
    return entries;
}

class SuiteReader {
public:
    /// The error completes "FILE: ".
    Result<> add(const Entry& entry) {
        const scenario::TaskIds builtIn = scenario::allTasks();
        if (includes(builtIn.checks, entry.id) || includes(builtIn.benchmarks, entry.id))
            return failure(formatText("clscope has a {} of its own. Give the file another name", entry.id));
        if (std::ranges::count(suite.checks, entry.id, &SuiteCheck::id) > 0)
            return failure(formatText("another file is {} too. Give this one another name", entry.id));
        const auto text = read(entry.path, scenario::largestFile).and_then(decodeTextFile);
        if (!text) return failure(text.error());
        SuiteCheck check{.id = entry.id, .text = *text};
        const auto beside = [&](const std::string& name) -> Result<Blob> {
            if (const auto known = check.files.find(name); known != check.files.end())
                return blobOf(*scenario::fromHex(known->second));
            const auto bytes = pathBeside(entry.path, name).and_then([&](const std::string& path) {
                return read(path, largestSuite);
            });
            if (bytes) check.files.emplace(name, scenario::toHex(*bytes));
            return bytes.map(blobOf);
        };
        return scenario::readFile(*text, beside).map([&](const scenario::File& file) {
            suite.checks.push_back(check);
            suite.abouts[check.id] = file.about;
        });
    }

    [[nodiscard]] bool full() const { return bytes_ > largestSuite; }

    Suite suite;

private:
    Result<std::string> read(const std::string& path, std::size_t limit) {
        if (os::placeOf(path).kind == os::Place::Kind::Stream)
            return failure(fileName(path) + " is not a plain file");
        auto bytes = os::readFile(path, limit);
        if (!bytes) return bytes;
        appendOnce(suite.paths, path);
        bytes_ += bytes->size();
        return full() ? failure("with it, the suite's files come to more than " + formatBytes(largestSuite))
                      : bytes;
    }

    std::size_t bytes_ = 0;
};

}  // namespace

Result<std::string> pathBeside(const std::string& scenarioPath, const std::string& name) {
    const std::string folder = os::parentFolder(scenarioPath);
    std::string path = formatText("{}/{}", folder, name);
    if (os::exists(path) && os::parentFolder(os::realPath(path)) != os::realPath(folder))
        return failure(name + " is a link to a file in another folder");
    return path;
}

Result<Suite> openSuite(const std::string& folder) {
    const auto refuse = [&](const std::string& why) {
        return failure(formatText("Cannot open the suite {}: {}.", folder, why));
    };
    if (!os::isFolder(folder))
        return refuse(os::exists(folder) ? "it is not a folder" : "there is no such folder");
    if (!os::isReadable(folder)) return refuse("this user may not read it");
    const std::string base = folder.substr(0, std::max<std::size_t>(folder.find_last_not_of('/') + 1, 1));
    const std::vector<Entry> entries = entriesIn(base, "suite", true);
    if (entries.empty()) return refuse("it holds no GROUP/NAME.toml");
    if (entries.size() > mostChecks)
        return refuse(formatText("it holds {} checks, and the limit is {}", formatCount(entries.size()),
                                 formatCount(mostChecks)));

    SuiteReader reader;
    Strings errors;
    for (const Entry& entry : entries) {
        if (const auto added = reader.add(entry); !added)
            errors.push_back(
                formatText("{}: {}{}", entry.path, added.error(), added.error().ends_with('.') ? "" : "."));
        if (reader.full() || errors.size() == errorsShown) break;
    }
    if (!errors.empty()) return failure(join(errors, "\n"));
    return std::move(reader.suite);
}

}  // namespace clscope::files
