#pragma once

#include <cstdint>

// Each struct's form is described once, by an overload of fields(), which serves writing, reading and
// privacy:
//   map.need(key, member)  always written, and required when read
//   map.keep(key, member)  always written
//   map(key, member)       left out when empty, false or zero
// A third argument says what kind of text the member holds.

namespace clscope {

enum class TextKind : std::uint8_t {
    Foreign,  ///< From a driver or the system. This is the default, from which privacy takes most.
    Own,      ///< Our sentences and ids, and OpenCL's names, where a user called "max" must not cost a word.
    Code,     ///< Source code, which any change would break.
};

namespace json {

template <class T>
concept Optional = requires(T value) { value.has_value(); };
template <class T>
concept Keyed = requires { typename T::mapped_type; };
template <class T>
concept Listed = requires(T value) { value.emplace_back(); };

}  // namespace json
}  // namespace clscope
