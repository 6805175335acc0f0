#include "core/os/shared_library.h"

#include <dlfcn.h>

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

}  // namespace clscope::os
