#include "core/host/install/examine.h"
#include "core/os/process.h"

namespace clscope::install {
namespace {

using namespace std::chrono_literals;

std::string ask(const Machine& machine, std::string program, Strings arguments) {
    os::Command command{
        .program = std::move(program), .arguments = std::move(arguments), .environment = machine.environment};
    command.environment["LC_ALL"] = "C";
    return os::outputOf(command, 700ms);
}

/// By path. dpkg is asked once for all, since each call reads its whole database.
Dictionary<std::string> ownersOf(const Machine& machine, const Strings& paths) {
    Dictionary<std::string> owners;
    if (machine.exists("/var/lib/dpkg/status")) {
        Strings arguments{"--search", "--"};
        appendAll(arguments, paths);
        for (const std::string& line : lines(ask(machine, "dpkg-query", arguments))) {
            const auto path = line.find(": /");
            if (path != std::string::npos && !line.starts_with("diversion"))
                owners[line.substr(path + 2)] = line.substr(0, line.find_first_of(":,"));
        }
        return owners;
    }
    for (const std::string& path : paths) {
        const bool pacman = machine.exists("/var/lib/pacman");
        const std::string name(trimmed(pacman ? ask(machine, "pacman", {"-Qqo", path})
                                              : ask(machine, "rpm", {"-qf", "--qf", "%{NAME}", path})));
        if (!contains(name, " ")) owners[path] = name;
    }
    return owners;
}

}  // namespace

void namePackages(const Machine& machine, Report& report) {
    std::multimap<std::string, std::string*> wanted;
    const auto want = [&](const std::string& path, std::string& package) {
        if (path.starts_with('/')) wanted.emplace(machine.realPath(path), &package);
    };
    // A stale registration has no library, but may still belong to a package.
    for (Driver& driver : report.drivers)
        want(driver.path.empty() ? driver.registeredBy : driver.path, driver.package);
    if (report.loader) want(report.loader->path, report.loader->package);
    if (report.installation) {
        for (Loader& loader : report.installation->otherLoaders) want(loader.path, loader.package);
        for (HeaderFile& header : report.installation->headers) want(header.path, header.package);
    }
    Strings paths;
    for (const auto& [path, package] : wanted) appendOnce(paths, path);
    if (paths.empty() || !machine.root.empty()) return;
    Dictionary<std::string> owners = ownersOf(machine, paths);
    for (const auto& [path, package] : wanted) *package = owners[path];
}

}  // namespace clscope::install
