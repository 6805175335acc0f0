// Preloaded into a program, this makes the machine seem to have no ICD loader.

#include <string_view>

#include <dlfcn.h>

namespace {

const char* redirected(const char* path) {
    const bool loader = path && std::string_view(path).find("libOpenCL.so") != std::string_view::npos;
    return loader ? "/nonexistent/libOpenCL.so.1" : path;
}

template <class Result, class Second>
Result callNext(const char* name, const char* path, Second second) {
    return reinterpret_cast<Result (*)(const char*, Second)>(dlsym(RTLD_NEXT, name))(redirected(path),
                                                                                     second);
}

}  // namespace

// The labels give these the C library's names without clashing with its declarations.
extern "C" [[gnu::visibility("default")]] void* hidingDlopen(const char* path, int flags) __asm__("dlopen");
extern "C" [[gnu::visibility("default")]] int hidingStat(const char* path, void* status) __asm__("stat");
extern "C" [[gnu::visibility("default")]] int hidingAccess(const char* path, int mode) __asm__("access");

void* hidingDlopen(const char* path, int flags) {
    return callNext<void*>("dlopen", path, flags);
}

int hidingStat(const char* path, void* status) {
    return callNext<int>("stat", path, status);
}

int hidingAccess(const char* path, int mode) {
    return callNext<int>("access", path, mode);
}
