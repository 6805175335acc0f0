#pragma once

#include "core/base/version.h"
#include "core/model/answers.h"
#include "core/model/json/fields.h"

namespace clscope::json {

/// Calls `visit(text, kind)` for every string that the JSON of `value` would hold, keys of dictionaries too.
template <class T>
void eachText(T& value, const auto& visit, TextKind kind = TextKind::Foreign);

template <class Visit>
struct TextWalker {
    const Visit* visit;
    /// That of the enclosing member, which its own members have unless they say otherwise.
    TextKind around;

    void operator()(const char* /*key*/, auto& member, TextKind kind = TextKind::Foreign) const {
        eachText(member, *visit, std::max(kind, around));
    }
    void need(const char* key, auto& member, auto... kind) const { (*this)(key, member, kind...); }
    void keep(const char* key, auto& member, auto... kind) const { (*this)(key, member, kind...); }
};

template <class Map>
void eachKey(Map& dictionary, const auto& visit, TextKind kind) {
    Map renamed;
    while (!dictionary.empty()) {
        auto node = dictionary.extract(dictionary.begin());
        visit(node.key(), kind);
        renamed.insert(renamed.end(), std::move(node));
    }
    dictionary = std::move(renamed);
}

template <class T>
void eachText(T& value, const auto& visit, TextKind kind) {
    const TextKind ofNames = std::max(kind, TextKind::Own);
    if constexpr (std::is_same_v<T, std::string>) {
        visit(value, kind);
    } else if constexpr (std::is_same_v<T, PropertyValue>) {
        // A list holds the names of extensions or constants.
        const bool listed = !std::holds_alternative<std::string>(value);
        std::visit([&](auto& each) { eachText(each, visit, listed ? ofNames : kind); }, value);
    } else if constexpr (Optional<T>) {
        if (value) eachText(*value, visit, kind);
    } else if constexpr (Keyed<T>) {
        for (auto& entry : value) eachText(entry.second, visit, kind);
        eachKey(value, visit, ofNames);
    } else if constexpr (Listed<T>) {
        for (auto& each : value) eachText(each, visit, kind);
    } else if constexpr (std::is_class_v<T> && !std::is_same_v<T, Version>) {
        const TextWalker<std::remove_cvref_t<decltype(visit)>> walker{.visit = &visit, .around = kind};
        fields(walker, value);
    }
}

}  // namespace clscope::json
