#include "core/host/install/examine.h"

#include "core/host/install/windows/folders.h"

namespace clscope::install {
namespace {

Strings compilerFolders(const Machine& machine, std::initializer_list<const char*> variables,
                        std::initializer_list<const char*> inSdks) {
    Strings folders;
    for (const char* name : variables) appendAll(folders, foldersIn(machine, name));
    appendAll(folders, sdkFolders(machine, inSdks));
    return folders;
}

std::string findImportLibrary(const Machine& machine) {
    for (const std::string& folder :
         compilerFolders(machine, {"LIB", "LIBRARY_PATH"}, {"lib/x64", "lib/x86_64", "lib"})) {
        for (const char* name : {"OpenCL.lib", "libOpenCL.dll.a", "libOpenCL.a"}) {
            if (std::string path = pathIn(folder, name); machine.exists(path)) return path;
        }
    }
    return {};
}

}  // namespace

Installation examine(const Machine& machine) {
    return {.headers = findHeaders(
                machine, compilerFolders(machine, {"INCLUDE", "CPATH"}, {"include", "include/sycl"})),
            .linkLibrary = findImportLibrary(machine),
            .gpus = gpusAmong(os::displayAdapters()),
            .surroundings = machine.variable("CONDA_PREFIX").empty() ? Strings{} : Strings{"conda"},
            .commaLocale = os::commaLocale(machine.environment)};
}

void namePackages(const Machine& /*machine*/, Report& /*report*/) {
    // Windows keeps no list of which installer left which file.
}

}  // namespace clscope::install
