#include "core/host/install/libraries.h"

#include <array>

#include "core/host/install/pe.h"
#include "core/host/install/windows/folders.h"

namespace clscope::install {
namespace {

/// Unlike Linux, Windows stops at the first file of that name, whatever it is built for.
std::string firstIn(const Machine& machine, const Strings& folders, std::string name) {
    if (name.empty()) return {};
    if (!contains(fileName(name), ".")) name += ".dll";
    if (fileName(name) != name) return machine.exists(name) ? name : "";
    for (const std::string& folder : folders) {
        if (std::string path = pathIn(folder, name); machine.exists(path)) return path;
    }
    return {};
}

bool isUnder(const std::string& path, const std::string& folder) {
    return lowerCase(replaced(path, "/", "\\")).starts_with(lowerCase(folder) + '\\');
}

/// A 32-bit program that asks for System32 is given SysWOW64, but for the store of drivers.
std::string seenBy32Bits(const Machine& machine, const std::string& path) {
    const std::string system = windowsFolder(machine, "System32");
    if (!isUnder(path + '\\', system) || isUnder(path, system + "\\DriverStore")) return path;
    return windowsFolder(machine, "SysWOW64") + path.substr(system.size());
}

void findMissing(const Machine& machine, const std::string& path, const Strings& folders, Strings& seen,
                 Strings& missing) {
    for (const std::string& name : readPe(path).value_or(PeFile{}).needed) {
        const std::string lower = lowerCase(name);
        // An API set is no file: Windows maps its name to one of its own libraries.
        if (lower.starts_with("api-ms-") || lower.starts_with("ext-ms-") || includes(seen, lower)) continue;
        seen.push_back(lower);
        const std::string found = firstIn(machine, folders, name);
        if (found.empty()) {
            missing.push_back(name);
        } else if (suitsThisProcess(found)) {
            findMissing(machine, found, folders, seen, missing);
        } else if (!isUnder(found, windowsFolder(machine, "System32"))) {
            missing.push_back("64-bit " + name);
        }
    }
}

}  // namespace

std::string windowsFolder(const Machine& machine, std::string_view name) {
    const std::string root = machine.variable("SystemRoot");
    return pathIn(root.empty() ? R"(C:\Windows)" : root, name);
}

Strings foldersIn(const Machine& machine, std::string_view variable) {
    return split(replaced(machine.variable(variable), "\"", ""), ";");
}

Strings sdkFolders(const Machine& machine, std::initializer_list<const char*> names) {
    constexpr std::array<std::pair<const char*, const char*>, 8> roots{
        {{"CUDA_PATH", ""},
         {"HIP_PATH", ""},
         {"OCL_ROOT", ""},
         {"AMDAPPSDKROOT", ""},
         {"INTELOCLSDKROOT", ""},
         {"ONEAPI_ROOT", "compiler/latest/"},
         {"VCPKG_ROOT", "installed/x64-windows/"},
         {"CONDA_PREFIX", "Library/"}}};
    Strings folders;
    for (const auto& [variable, inside] : roots) {
        const std::string root = machine.variable(variable);
        if (root.empty()) continue;
        for (const char* name : names) folders.push_back(pathIn(root, formatText("{}{}", inside, name)));
    }
    return folders;
}

bool suitsThisProcess(const std::string& path) {
    static const unsigned own = readPe(os::executablePath()).value_or(PeFile{}).machine;
    const auto file = readPe(path);
    return file && file->machine == own;
}

LibraryFile locateFor(const Machine& machine, const std::string& name, unsigned programBits) {
    const auto seen = [&](const std::string& path) {
        return programBits == 32 ? seenBy32Bits(machine, path) : path;
    };
    Strings folders = libraryFolders(machine);
    for (std::string& folder : folders) folder = seen(folder);
    const std::string path = firstIn(machine, folders, seen(name));
    return {.path = path,
            .identity = lowerCase(machine.realPath(path)),
            .bits = readPe(path).value_or(PeFile{}).bits};
}

Strings userLibraryFolders(const Machine& machine) {
    return foldersIn(machine, "PATH");
}

Strings libraryFolders(const Machine& machine) {
    Strings folders{os::parentFolder(os::executablePath()), windowsFolder(machine, "System32"),
                    windowsFolder(machine, ""), machine.realPath(".")};
    appendAll(folders, userLibraryFolders(machine));
    return folders;
}

std::string locateLibrary(const Machine& machine, const std::string& name) {
    return firstIn(machine, libraryFolders(machine), name);
}

void explainLoadFailure(const Machine& machine, Driver& driver) {
    if (driver.path.empty()) {
        driver.problem = DriverProblem::LibraryMissing;
        return;
    }
    if (!machine.isFolder(driver.path) && !os::isReadable(driver.path)) return;
    const auto file = readPe(driver.path);
    if (!file || !file->isLibrary) {
        driver.problem = DriverProblem::NotALibrary;
        return;
    }
    if (!suitsThisProcess(driver.path)) {
        driver.problem = DriverProblem::WrongArchitecture;
        if (file->bits == 32) driver.circumstance = Circumstance::For32Bits;
        driver.detail = formatText("{} is built for {}. Windows says: {}", driver.path, file->architecture(),
                                   driver.detail);
        return;
    }
    // For what a library needs, Windows says "not found" or "not valid" of the library itself, and names
    // nothing.
    if (!driver.detail.ends_with("error 126)") && !driver.detail.ends_with("error 193)")) return;
    Strings folders = libraryFolders(machine);
    if (fileName(driver.library) != driver.library) folders.front() = os::parentFolder(driver.path);
    Strings seen;
    findMissing(machine, driver.path, folders, seen, driver.missingDependencies);
    if (!driver.missingDependencies.empty()) driver.problem = DriverProblem::DependencyMissing;
}

}  // namespace clscope::install
