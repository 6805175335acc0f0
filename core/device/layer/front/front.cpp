// Stands first on the library path in place of a loader that has no layers. It passes every call through
// the layer to that loader.

#include <string>

#include <dlfcn.h>

#include "core/device/layer/invocation.h"

namespace {

using namespace clscope;
using Table = std::array<void*, sizeof(cl_icd_dispatch) / sizeof(void*)>;

Table connect() {
    Table table{};
    Dl_info self{};
    ::dladdr(reinterpret_cast<void*>(&connect), &self);
    const std::string path = self.dli_fname;
    const std::string folder = path.substr(0, path.rfind('/') + 1);
    void* loader = ::dlopen((folder + record::loaderFile).c_str(), RTLD_NOW);
    if (!loader) return table;
#define CLSCOPE_FIND(name) table[offsetof(cl_icd_dispatch, name) / sizeof(void*)] = ::dlsym(loader, #name);
    CLSCOPE_EACH_CALL(CLSCOPE_FIND)

    void* layer = ::dlopen((folder + record::layerFile).c_str(), RTLD_NOW);
    using Start = cl_int (*)(cl_uint, const Table*, cl_uint*, const Table**);
    const auto start = reinterpret_cast<Start>(layer ? ::dlsym(layer, "clInitLayer") : nullptr);
    cl_uint count = 0;
    const Table* layered = nullptr;
    return start && start(table.size(), &table, &count, &layered) == CL_SUCCESS ? *layered : table;
}

void* functionAt(std::size_t offset) {
    static const Table table = connect();
    return table[offset / sizeof(void*)];
}

using W = std::uintptr_t;

}  // namespace

// Every argument is an integer or a pointer, and the caller removes them, so a function may be passed more
// than it takes. The label keeps each apart from the header's declaration of the same name.
#define CLSCOPE_EXPORT(name)                                                                                 \
    extern "C"                                                                                               \
        [[gnu::visibility("default")]] W name##Front(W, W, W, W, W, W, W, W, W, W, W, W, W, W) asm(#name);   \
    W name##Front(W a, W b, W c, W d, W e, W f, W g, W h, W i, W j, W k, W l, W m, W n) {                    \
        void* function = functionAt(offsetof(cl_icd_dispatch, name));                                        \
        if (!function) return static_cast<W>(CL_INVALID_OPERATION);                                          \
        return reinterpret_cast<decltype(&name##Front)>(function)(a, b, c, d, e, f, g, h, i, j, k, l, m, n); \
    }
CLSCOPE_EACH_CALL(CLSCOPE_EXPORT)
