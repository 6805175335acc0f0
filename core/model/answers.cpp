#include "core/model/answers.h"

namespace clscope {
namespace {

template <class T>
std::optional<T> valueOf(const Answers& answers, std::string_view name) {
    const auto found = answers.properties.find(name);
    if (found == answers.properties.end()) return std::nullopt;
    if (const T* value = std::get_if<T>(&found->second)) return *value;
    return std::nullopt;
}

}  // namespace

bool Answers::has(std::string_view name) const {
    return properties.contains(name);
}

std::optional<bool> Answers::flag(std::string_view name) const {
    return valueOf<bool>(*this, name);
}

std::optional<std::uint64_t> Answers::number(std::string_view name) const {
    return valueOf<std::uint64_t>(*this, name);
}

std::string Answers::text(std::string_view name) const {
    return std::string(trimmed(valueOf<std::string>(*this, name).value_or("")));
}

Numbers Answers::numbers(std::string_view name) const {
    return valueOf<Numbers>(*this, name).value_or(Numbers{});
}

std::vector<NamedVersion> Answers::namedVersions(std::string_view name) const {
    return valueOf<std::vector<NamedVersion>>(*this, name).value_or(std::vector<NamedVersion>{});
}

Strings Answers::names(std::string_view name) const {
    Strings all = valueOf<Strings>(*this, name).value_or(Strings{});
    for (const NamedVersion& entry : namedVersions(name)) all.push_back(entry.name);
    return all;
}

bool Answers::lists(std::string_view name, std::string_view item) const {
    return includes(names(name), item);
}

}  // namespace clscope
