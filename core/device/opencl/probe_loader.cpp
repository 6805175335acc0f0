#include "core/catalog/api_functions.h"
#include "core/device/opencl/enumerate.h"
#include "core/device/opencl/provider.h"
#include "core/device/opencl/query.h"

namespace clscope::opencl {

void probeLoader(const ProbeLoader& request, const Send& send) {
    send(Step{.stage = Stage::Loader});
    const auto provider = Provider::openLoader(request.path.empty() ? os::loaderName() : request.path);
    if (!provider) {
        send(Loader{.state = LoaderState::Unusable, .path = request.path, .detail = provider.error().detail});
        return;
    }
    Loader loader{.state = LoaderState::Ok, .path = provider->library().path()};
    for (const catalog::ApiRelease& release : catalog::apiReleases()) {
        for (const std::string& function : release.functions) {
            if (!provider->library().find(function.c_str())) loader.lacks.push_back(function);
        }
        if (loader.lacks.empty()) loader.exports = release.version;
    }
    // Sent before the first call into the loader, which may not return.
    send(loader);
    // That call would start every driver.
    if (!os::loaderCanBeRestricted()) return;

    using Info = cl_int(CL_API_CALL*)(cl_uint, std::size_t, void*, std::size_t*);
    const auto info = asFunction<Info>(provider->extensionFunction("clGetICDLoaderInfoOCLICD"));
    if (!info) return;
    cl_uint id = 1;
    for (const char* name : {"CL_ICDL_OCL_VERSION", "CL_ICDL_VERSION", "CL_ICDL_NAME", "CL_ICDL_VENDOR"}) {
        const std::string text = queryText(
            [&](std::size_t room, void* value, std::size_t* size) { return info(id, room, value, size); });
        if (!text.empty()) loader.properties[name] = text;
        ++id;
    }
    send(loader);
}

}  // namespace clscope::opencl
