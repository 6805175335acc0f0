#include "core/install/examine.h"

#include "core/catalog/variables.h"
#include "core/install/libraries.h"

namespace clscope::install {
namespace {

/// The newest version that a cl.h, or the cl_version.h beside it, has a macro for.
std::optional<Version> declaredVersion(std::string_view text) {
    constexpr std::string_view macro = "CL_VERSION_";
    std::optional<Version> newest;
    for (auto at = text.find(macro); at != std::string_view::npos; at = text.find(macro, at + 1)) {
        newest = std::max(newest, findVersion(replaced(text.substr(at + macro.size(), 3), "_", ".")));
    }
    return newest;
}

/// In the order in which a compiler would meet them, then those of SDKs.
std::vector<HeaderFile> findHeaders(const Machine& machine) {
    Strings folders;
    for (const char* name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
        appendAll(folders, split(machine.variable(name), ":"));
    appendAll(folders, {"/usr/local/include", "/usr/include", "/usr/local/cuda/include", "/opt/cuda/include",
                        "/opt/rocm/include", "/opt/intel/oneapi/compiler/latest/include",
                        "/opt/intel/oneapi/compiler/latest/include/sycl"});
    if (const std::string conda = machine.variable("CONDA_PREFIX"); !conda.empty())
        folders.push_back(conda + "/include");

    Strings seen;
    std::vector<HeaderFile> headers;
    for (const std::string& folder : folders) {
        const std::string path = folder + "/CL/cl.h";
        if (!machine.exists(path) || includes(seen, machine.realPath(path))) continue;
        seen.push_back(machine.realPath(path));
        headers.push_back({.path = path,
                           .version = declaredVersion(machine.read(path, mebi) +
                                                      machine.read(folder + "/CL/cl_version.h"))});
    }
    return headers;
}

Strings findSurroundings(const Machine& machine) {
    const auto set = [&](std::string_view name) { return !machine.variable(name).empty(); };
    const std::initializer_list<std::pair<const char*, bool>> signs{
        {"container", machine.exists("/.dockerenv") || machine.exists("/run/.containerenv") ||
                          machine.exists("/.singularity.d") || set("KUBERNETES_SERVICE_HOST")},
        {"flatpak", machine.exists("/.flatpak-info")},
        {"snap", set("SNAP")},
        {"wsl", containsIgnoringCase(machine.read("/proc/sys/kernel/osrelease"), "microsoft") ||
                    machine.exists("/dev/dxg")},
        {"conda", set("CONDA_PREFIX")},
        {"service", set("INVOCATION_ID") && contains(machine.read("/proc/self/cgroup"), "/system.slice/")}};
    Strings found;
    for (const auto& [name, present] : signs) {
        if (present) found.emplace_back(name);
    }
    return found;
}

std::string poclCacheFolder(const Machine& machine) {
    if (std::string own = machine.variable("POCL_CACHE_DIR"); !own.empty()) return own;
    if (const std::string cache = machine.variable("XDG_CACHE_HOME"); !cache.empty()) return cache + "/pocl";
    const std::string home = machine.variable("HOME");
    return home.empty() ? "/tmp/pocl" : home + "/.cache/pocl";
}

}  // namespace

Installation examine(const Machine& machine) {
    Installation installation{.headers = findHeaders(machine),
                              .linkLibrary = locateLibrary(machine, "libOpenCL.so"),
                              .gpus = findGpus(machine),
                              .nodes = findDeviceNodes(machine),
                              .nvidia = findNvidiaState(machine),
                              .surroundings = findSurroundings(machine),
                              .wasSuspended = machine.root.empty() && os::wasSuspended(),
                              .commaLocale = os::commaLocale(machine.environment)};
    if (!os::canCreateIn(machine.onDisk(poclCacheFolder(machine))))
        installation.unwritableCache = poclCacheFolder(machine);
    return installation;
}

Dictionary<std::string> relevantVariables(const Machine& machine) {
    Dictionary<std::string> variables = machine.environment;
    std::erase_if(variables, [](const auto& entry) { return !catalog::findVariable(entry.first); });
    return variables;
}

}  // namespace clscope::install
