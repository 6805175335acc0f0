#include "core/device/opencl/elements.h"

#include <cstring>

namespace clscope::opencl {
namespace {

/// Calls `use` with a value of the C++ type that matches `element`.
auto withType(Element element, const auto& use) {
    switch (element) {
    case Element::UChar: return use(std::uint8_t{});
    case Element::Int: return use(std::int32_t{});
    case Element::UInt: return use(std::uint32_t{});
    case Element::ULong: return use(std::uint64_t{});
    case Element::Float: return use(float{});
    case Element::Double: break;
    }
    return use(double{});
}

}  // namespace

Bytes pack(const Values& values, Element element) {
    return withType(element, [&]<class T>(T stored) {
        Bytes bytes(values.size() * sizeof(T));
        for (std::size_t i = 0; i < values.size(); ++i) {
            if constexpr (std::is_integral_v<T>) {
                stored = static_cast<T>(static_cast<std::int64_t>(values[i]));
            } else {
                stored = static_cast<T>(values[i]);
            }
            std::memcpy(&bytes[i * sizeof(T)], &stored, sizeof(T));
        }
        return bytes;
    });
}

Values unpack(const Bytes& bytes, Element element) {
    return withType(element, [&]<class T>(T stored) {
        Values values(bytes.size() / sizeof(T));
        for (std::size_t i = 0; i < values.size(); ++i) {
            std::memcpy(&stored, &bytes[i * sizeof(T)], sizeof(T));
            values[i] = static_cast<double>(stored);
        }
        return values;
    });
}

}  // namespace clscope::opencl
