#include "core/host/install/libraries.h"

#include "core/host/install/linux/elf.h"

namespace clscope::install {
namespace {

void addConfigured(const Machine& machine, const std::string& file, Strings& folders, int depth = 0) {
    for (const std::string& line : split(machine.read(file), "\n")) {
        const std::string entry(trimmed(std::string_view(line).substr(0, line.find('#'))));
        if (entry.starts_with('/')) appendOnce(folders, entry);
        if (!entry.starts_with("include") || depth > 2) continue;
        std::string folder = os::parentFolder(std::string(trimmed(entry.substr(7))));
        if (!folder.starts_with('/')) folder.insert(0, "/etc/");
        for (const std::string& name : machine.list(folder)) {
            if (name.ends_with(".conf"))
                addConfigured(machine, formatText("{}/{}", folder, name), folders, depth + 1);
        }
    }
}

std::string locateIn(const Machine& machine, const Strings& folders, const std::string& name) {
    if (contains(name, "/")) return machine.exists(name) ? name : "";
    std::string unsuitable;
    for (const std::string& folder : folders) {
        std::string path = formatText("{}/{}", folder, name);
        if (!machine.exists(path)) continue;
        // The linker passes over a library for another processor, but stops at anything else.
        const auto elf = readElf(machine.onDisk(path));
        if (!elf || elf->suitsThisProcess()) return path;
        if (unsuitable.empty()) unsuitable = path;
    }
    return unsuitable;
}

void findMissing(const Machine& machine, const std::string& path, Strings folders, Strings& seen,
                 Strings& missing) {
    const auto elf = readElf(machine.onDisk(path));
    if (!elf) return;
    for (const std::string& folder : elf->searchPath) {
        folders.push_back(
            replaced(replaced(folder, "${ORIGIN}", "$ORIGIN"), "$ORIGIN", os::parentFolder(path)));
    }
    for (const std::string& name : elf->needed) {
        if (includes(seen, name)) continue;
        seen.push_back(name);
        const std::string found = locateIn(machine, folders, name);
        if (found.empty()) missing.push_back(name);
        findMissing(machine, found, folders, seen, missing);
    }
}

}  // namespace

Strings userLibraryFolders(const Machine& machine) {
    return split(machine.variable("LD_LIBRARY_PATH"), ":;");
}

Strings libraryFolders(const Machine& machine) {
    Strings folders = userLibraryFolders(machine);
    addConfigured(machine, "/etc/ld.so.conf", folders);
    for (const char* folder : {"/lib64", "/usr/lib64", "/lib", "/usr/lib"})
        appendOnce(folders, std::string(folder));
    return folders;
}

std::string locateLibrary(const Machine& machine, const std::string& name) {
    return name.empty() ? "" : locateIn(machine, libraryFolders(machine), name);
}

void explainLoadFailure(const Machine& machine, Driver& driver) {
    if (driver.path.empty()) {
        driver.problem = DriverProblem::LibraryMissing;
        return;
    }
    if (contains(driver.detail, "Permission denied")) return;
    const auto elf = readElf(machine.onDisk(driver.path));
    if (elf && !elf->suitsThisProcess()) {
        // For another processor's library, the linker says that there is no such file.
        driver.problem = DriverProblem::WrongArchitecture;
        if (elf->bits == 32) driver.circumstance = Circumstance::For32Bits;
        driver.detail = formatText("{} is built for {}. The linker says: {}", driver.path,
                                   elf->architecture(), driver.detail);
        return;
    }
    if (!elf || !elf->isLibrary || contains(driver.detail, "executable") ||
        contains(driver.detail, "too short")) {
        driver.problem = DriverProblem::NotALibrary;
        return;
    }
    // The linker names only the first library that it misses.
    const auto notFound = driver.detail.find(": cannot open shared object file");
    if (notFound == std::string::npos) return;
    driver.problem = DriverProblem::DependencyMissing;
    driver.missingDependencies = {driver.detail.substr(0, notFound)};
    Strings seen = driver.missingDependencies;
    findMissing(machine, driver.path, libraryFolders(machine), seen, driver.missingDependencies);
}

}  // namespace clscope::install
