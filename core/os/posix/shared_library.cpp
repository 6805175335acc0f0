#include "core/os/shared_library.h"

#include <dlfcn.h>
#include <link.h>

namespace clscope::os {

Result<SharedLibrary> SharedLibrary::open(const std::string& name, bool global) {
    void* handle = ::dlopen(name.c_str(), RTLD_LAZY | (global ? RTLD_GLOBAL : RTLD_LOCAL));
    if (handle) return SharedLibrary(handle);
    const char* error = ::dlerror();
    return failure(error ? error : "it cannot be loaded");
}

void* SharedLibrary::find(const char* symbol) const {
    return ::dlsym(handle_, symbol);
}

std::string SharedLibrary::path() const {
    link_map* map = nullptr;
    return ::dlinfo(handle_, RTLD_DI_LINKMAP, static_cast<void*>(&map)) == 0 ? map->l_name : "";
}

std::string loaderName() {
    return "libOpenCL.so.1";
}

}  // namespace clscope::os
