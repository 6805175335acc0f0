#include "tests/core/support/for_all.h"

#include <cstdlib>

#include <rapidcheck.h>

namespace clscope::test {
namespace {

/// Evenly from 0 to below `count`, however early in the search.
rc::Gen<std::size_t> below(std::size_t count) {
    return rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, count));
}

rc::Gen<char> anyByte() {
    return rc::gen::cast<char>(below(256));
}

template <class Input>
bool forAll(const rc::Gen<Input>& inputs, const std::function<bool(const Input&)>& property) {
    ::setenv("RC_PARAMS", "seed=1 max_success=400", 0);
    return rc::check([&] { return property(*inputs); });
}

void damage(std::string& text) {
    if (text.empty()) return;
    const std::size_t at = *below(text.size());
    const std::size_t length = std::min(1 + *below(8), text.size() - at);
    switch (*below(8)) {
    case 0: text.resize(at); break;
    case 1: text.erase(at, length); break;
    case 2: text.insert(at, text.substr(at, length)); break;
    case 3: text.replace(at, length, length, '\xFF'); break;
    case 4: text[at] = *rc::gen::element('0', '9', '-', '"', '\0'); break;
    case 5: text[at] = text[*below(text.size())]; break;
    default: text[at] = *anyByte();
    }
}

}  // namespace

bool forAllBytes(const TextProperty& property) {
    return forAll(rc::gen::container<std::string>(anyByte()), property);
}

bool forAllTextFrom(const Strings& pieces, const TextProperty& property) {
    const auto chosen = rc::gen::scale(0.3, rc::gen::container<Strings>(rc::gen::elementOf(pieces)));
    return forAll(rc::gen::map(chosen, [](const Strings& parts) { return join(parts, ""); }), property);
}

bool forAllDamageTo(const std::string& original, const TextProperty& property) {
    const auto damaged = [&] {
        std::string text = original;
        for (std::size_t times = 1 + *below(3); times > 0; --times) damage(text);
        return text;
    };
    return forAll(rc::gen::exec(damaged), property);
}

bool forAllCutsOf(const std::string& whole, const std::function<bool(const Strings&)>& property) {
    const auto cut = [&] {
        Strings pieces;
        const std::size_t longest = 1 + *below(whole.size());
        for (std::size_t at = 0; at < whole.size(); at += pieces.back().size())
            pieces.push_back(whole.substr(at, 1 + *below(longest)));
        return pieces;
    };
    return forAll(rc::gen::exec(cut), property);
}

bool forAllNumbers(const std::function<bool(std::uint64_t)>& property) {
    return forAll<std::uint64_t>(rc::gen::arbitrary<std::uint64_t>(), property);
}

}  // namespace clscope::test
