#include "core/host/install/loaders.h"

#include "core/host/install/libraries.h"
#include "core/host/install/linux/elf.h"
#include "core/os/shared_library.h"

namespace clscope::install {
namespace {

/// The folder compiled into a loader. Conda's and Nix's have their own.
std::string vendorsFolderIn(std::string_view binary) {
    constexpr std::string_view ending = "/OpenCL/vendors";
    for (auto at = binary.find(ending); at != std::string_view::npos; at = binary.find(ending, at + 1)) {
        const auto start = binary.rfind('\0', at) + 1;
        if (binary[start] == '/') return std::string(binary.substr(start, at + ending.size() - start));
    }
    return {};
}

std::string makerOf(const Loader& loader, std::string_view binary) {
    if (contains(binary, "OPENCL_VENDOR_PATH")) return "ocl-icd";
    if (containsIgnoringCase(loader.path, "cuda") || contains(binary, "NVIDIA"))
        return "NVIDIA's build of the Khronos loader";
    if (containsIgnoringCase(loader.path, "oneapi")) return "Intel's build of the Khronos loader";
    if (containsIgnoringCase(loader.path, "rocm")) return "AMD's build of the Khronos loader";
    return contains(binary, "OCL_ICD_FILENAMES") ? "Khronos" : "";
}

}  // namespace

void inspectLoader(const Machine& machine, Loader& loader) {
    if (loader.path.empty()) loader.path = locateLibrary(machine, os::loaderName());
    if (loader.path.empty()) {
        if (contains(loader.detail, "No such file")) loader.state = LoaderState::Missing;
        return;
    }
    loader.path = machine.realPath(os::parentFolder(loader.path)) + "/" + fileName(loader.path);
    if (loader.state != LoaderState::Ok) return;
    const std::string binary = machine.read(loader.path, 8 * mebi);
    for (const char* name : {"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", "OPENCL_VENDOR_PATH"}) {
        if (contains(binary, name)) loader.variables.emplace_back(name);
    }
    loader.vendorsFolder = vendorsFolderIn(binary);
    loader.maker = makerOf(loader, binary);
}

Strings findOtherLoaders(const Machine& machine, const std::string& inUse) {
    Strings folders = libraryFolders(machine);
    appendAll(folders, {"/usr/local/cuda/lib64", "/opt/cuda/lib64", "/opt/rocm/lib",
                        "/opt/intel/oneapi/compiler/latest/lib"});
    if (const std::string conda = machine.variable("CONDA_PREFIX"); !conda.empty())
        folders.push_back(conda + "/lib");
    Strings seen{machine.realPath(inUse)};
    Strings paths;
    for (const std::string& folder : folders) {
        const std::string path = machine.realPath(folder) + "/" + os::loaderName();
        if (!machine.exists(path) || includes(seen, machine.realPath(path))) continue;
        seen.push_back(machine.realPath(path));
        if (const auto elf = readElf(machine.onDisk(path)); !elf || elf->suitsThisProcess())
            paths.push_back(path);
    }
    return paths;
}

}  // namespace clscope::install
