#include "core/host/install/examine.h"

#include "core/catalog/variables.h"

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

}  // namespace

std::vector<HeaderFile> findHeaders(const Machine& machine, const Strings& folders) {
    Strings seen;
    std::vector<HeaderFile> headers;
    for (const std::string& folder : folders) {
        const std::string path = pathIn(folder, "CL/cl.h");
        if (!machine.exists(path) || includes(seen, machine.realPath(path))) continue;
        seen.push_back(machine.realPath(path));
        headers.push_back({.path = path,
                           .version = declaredVersion(machine.read(path, mebi) +
                                                      machine.read(folder + "/CL/cl_version.h"))});
    }
    return headers;
}

Dictionary<std::string> relevantVariables(const Machine& machine) {
    Dictionary<std::string> variables = machine.environment;
    std::erase_if(variables, [](const auto& entry) { return !catalog::findVariable(entry.first); });
    return variables;
}

std::string poclCacheFolder(const Machine& machine) {
    if (std::string own = machine.variable("POCL_CACHE_DIR"); !own.empty()) return own;
    if (const std::string cache = machine.variable("XDG_CACHE_HOME"); !cache.empty()) return cache + "/pocl";
    const std::string home = machine.variable("HOME");
    return home.empty() ? "/tmp/pocl" : home + "/.cache/pocl";
}

}  // namespace clscope::install
