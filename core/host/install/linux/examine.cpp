#include "core/host/install/examine.h"

#include "core/host/install/libraries.h"
#include "core/host/install/linux/hardware.h"

namespace clscope::install {
namespace {

/// In the order in which a compiler would meet them, then those of SDKs.
Strings includeFolders(const Machine& machine) {
    Strings folders;
    for (const char* name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
        appendAll(folders, split(machine.variable(name), ":"));
    appendAll(folders, {"/usr/local/include", "/usr/include", "/usr/local/cuda/include", "/opt/cuda/include",
                        "/opt/rocm/include", "/opt/intel/oneapi/compiler/latest/include",
                        "/opt/intel/oneapi/compiler/latest/include/sycl"});
    if (const std::string conda = machine.variable("CONDA_PREFIX"); !conda.empty())
        folders.push_back(conda + "/include");
    return folders;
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

}  // namespace

Installation examine(const Machine& machine) {
    Installation installation{.headers = findHeaders(machine, includeFolders(machine)),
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

}  // namespace clscope::install
