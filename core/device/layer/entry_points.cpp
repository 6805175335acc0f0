// What a loader sees of the layer.

#include <cstdlib>
#include <cstring>
#include <utility>

#include "core/device/layer/recorder.h"

namespace clscope::layer {
namespace {

template <class T>
constexpr Word kindOf() {
    constexpr std::array is{false,
                            std::is_same_v<T, cl_device_id>,
                            std::is_same_v<T, cl_context>,
                            std::is_same_v<T, cl_command_queue>,
                            std::is_same_v<T, cl_mem>,
                            std::is_same_v<T, cl_program>,
                            std::is_same_v<T, cl_kernel>,
                            std::is_same_v<T, cl_event>,
                            std::is_same_v<T, cl_sampler>};
    return static_cast<Word>(std::ranges::find(is, true) - is.begin()) % record::handleKinds;
}

template <class T>
constexpr Role roleOf() {
    if (std::is_same_v<T, const char*>) return Role::Text;
    if (std::is_same_v<T, const std::size_t*>) return Role::Sizes;
    if (std::is_same_v<T, const cl_event*> || std::is_same_v<T, const cl_device_id*>) return Role::Handles;
    if (std::is_same_v<T, cl_event*>) return Role::NewEvent;
    return std::is_same_v<T, cl_int*> ? Role::Status : Role::Plain;
}

template <Call Which, auto Member, class = std::remove_cvref_t<decltype(cl_icd_dispatch{}.*Member)>>
struct Traced;

template <Call Which, auto Member, class Returned, class... Taken>
struct Traced<Which, Member, Returned (*)(Taken...)> {
    static Word invoke(const Arguments& arguments) {
        return [&]<std::size_t... Place>(std::index_sequence<Place...> /*places*/) -> Word {
            if constexpr (std::is_void_v<Returned>) {
                (next().*Member)(fromWord<Taken>(arguments[Place])...);
                return 0;
            } else {
                return toWord((next().*Member)(fromWord<Taken>(arguments[Place])...));
            }
        }(std::index_sequence_for<Taken...>());
    }

    static constexpr Word kinds() {
        Word all = kindOf<Returned>() << (4 * record::resultPlace);
        [[maybe_unused]] std::size_t place = 0;
        ((all |= kindOf<Taken>() << (4 * place++)), ...);
        return all;
    }

    static Returned entry(Taken... arguments) {
        static constexpr Function function{.call = Which,
                                           .count = sizeof...(Taken),
                                           .kinds = kinds(),
                                           .roles = {roleOf<Taken>()...},
                                           .returnsStatus = std::is_same_v<Returned, cl_int>,
                                           .invoke = invoke};
        return fromWord<Returned>(perform(function, {toWord(arguments)...}));
    }
};

template <Call Which, auto Member>
void wrap(cl_icd_dispatch& table) {
    if (next().*Member) table.*Member = Traced<Which, Member>::entry;
}

/// ocl-icd cuts the variable at its colons, in the environment itself, so children would get only one layer.
void mendLayersVariable() {
    char* cut = std::getenv("OPENCL_LAYERS");
    const char* whole = std::getenv(record::layersVariable);
    for (; cut && whole && *whole != '\0'; ++cut, ++whole) {
        if (*whole == ':' && *cut == '\0') *cut = ':';
        if (*cut != *whole) return;
    }
}

}  // namespace

cl_icd_dispatch& next() {
    static cl_icd_dispatch table{};
    return table;
}

}  // namespace clscope::layer

extern "C" {

[[gnu::visibility("default")]] cl_int clGetLayerInfo(cl_uint name, std::size_t room, void* value,
                                                     std::size_t* size) {
    constexpr cl_uint apiVersionQuery = 0x4240;
    constexpr cl_uint version = 100;
    if (name != apiVersionQuery || (value && room < sizeof version)) return CL_INVALID_VALUE;
    if (value) std::memcpy(value, &version, sizeof version);
    if (size) *size = sizeof version;
    return CL_SUCCESS;
}

[[gnu::visibility("default")]] cl_int clInitLayer(cl_uint count, const cl_icd_dispatch* target,
                                                  cl_uint* ownCount, const cl_icd_dispatch** own) {
    using namespace clscope::layer;
    // A process may hold two loaders. There is one table below us, so only the first gets the layer.
    if (!target || !ownCount || !own || !startRecording()) return CL_INVALID_OPERATION;
    mendLayersVariable();
    std::memcpy(&next(), target, std::min(count * sizeof(void*), sizeof(cl_icd_dispatch)));
    static cl_icd_dispatch table{};
#define CLSCOPE_WRAP(name) wrap<Call::name, &cl_icd_dispatch::name>(table);
    CLSCOPE_EACH_CALL(CLSCOPE_WRAP)
    *ownCount = sizeof table / sizeof(void*);
    *own = &table;
    return CL_SUCCESS;
}

/// The Khronos loader has asked for this one instead since 2025.
[[gnu::visibility("default")]] cl_int clInitLayerWithProperties(cl_uint count, const cl_icd_dispatch* target,
                                                                cl_uint* ownCount,
                                                                const cl_icd_dispatch** own,
                                                                const cl_ulong* /*properties*/) {
    return clInitLayer(count, target, ownCount, own);
}
}
