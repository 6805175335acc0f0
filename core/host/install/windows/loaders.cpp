#include "core/host/install/loaders.h"

#include "core/host/install/libraries.h"
#include "core/host/install/pe.h"
#include "core/host/install/windows/folders.h"
#include "core/os/shared_library.h"

namespace clscope::install {

void inspectLoader(const Machine& machine, Loader& loader) {
    if (loader.path.empty()) loader.path = locateLibrary(machine, os::loaderName());
    if (loader.path.empty()) {
        loader.state = LoaderState::Missing;
        return;
    }
    if (loader.state != LoaderState::Ok) {
        if (const auto file = readPe(loader.path); file && !suitsThisProcess(loader.path))
            loader.detail = formatText("It is built for {}. {}", file->architecture(), loader.detail);
        return;
    }
    const std::string binary = machine.read(loader.path, 8 * mebi);
    if (contains(binary, "OCL_ICD_FILENAMES")) loader.variables = {"OCL_ICD_FILENAMES"};
    if (contains(binary, R"(Khronos\OpenCL\Vendors)")) loader.maker = "Khronos";
    if (contains(binary.substr(0, 128), "Wine builtin DLL"))
        loader.maker = "Wine's bridge to the host, which reads no registry";
}

Strings findOtherLoaders(const Machine& machine, const std::string& inUse) {
    Strings folders = libraryFolders(machine);
    appendAll(folders, sdkFolders(machine, {"bin", "bin/x86_64"}));
    Strings seen{lowerCase(machine.realPath(inUse))};
    Strings paths;
    for (const std::string& folder : folders) {
        const std::string path = machine.realPath(pathIn(folder, os::loaderName()));
        if (!suitsThisProcess(path) || includes(seen, lowerCase(path))) continue;
        seen.push_back(lowerCase(path));
        paths.push_back(path);
    }
    return paths;
}

}  // namespace clscope::install
