#include "core/scenario/data.h"

#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <numeric>

#include "core/base/little_endian.h"

namespace clscope::scenario {
namespace {

Bits rampAt(const Ramp& ramp, std::uint64_t index, Element element) {
    const std::size_t lane = index % ramp.from.size();
    std::uint64_t item = index / ramp.from.size();
    Bits whole = ramp.from[lane];
    auto real = std::bit_cast<double>(whole);
    for (std::size_t dimension = 0; dimension < ramp.steps.size(); ++dimension) {
        const std::uint64_t place = item % ramp.counts[dimension];
        item /= ramp.counts[dimension];
        whole += place * ramp.steps[dimension][lane];
        real += static_cast<double>(place) * std::bit_cast<double>(ramp.steps[dimension][lane]);
    }
    return isReal(element) ? bitsOf(real, element) : whole;
}

/// SplitMix64, which gives any place in its sequence at once. Saved files depend on it.
Bits randomAt(const Random& random, std::uint64_t index, Element element) {
    Bits bits = random.seed + ((index + 1) * 0x9E3779B97F4A7C15U);
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    bits ^= bits >> 31U;
    if (!isReal(element)) return random.below > 0 ? bits % random.below : bits;
    if (element == Element::Float)
        return std::bit_cast<std::uint32_t>(static_cast<float>(bits >> 40U) * 0x1p-24f);
    return bitsOf(element == Element::Half ? static_cast<double>(bits >> 53U) * 0x1p-11
                                           : static_cast<double>(bits >> 11U) * 0x1p-53,
                  element);
}

template <class Word>
void generate(std::string& bytes, std::uint64_t first, const auto& bitsAt) {
    for (std::size_t at = 0; at < bytes.size(); at += sizeof(Word)) {
        const auto word = static_cast<Word>(bitsAt(first++));
        std::memcpy(&bytes[at], &word, sizeof word);
    }
}

std::string generated(std::uint64_t first, std::uint64_t count, Element element, const auto& bitsAt) {
    std::string bytes(count * sizeOf(element), '\0');
    switch (sizeOf(element)) {
    case 1: generate<std::uint8_t>(bytes, first, bitsAt); break;
    case 2: generate<std::uint16_t>(bytes, first, bitsAt); break;
    case 4: generate<std::uint32_t>(bytes, first, bitsAt); break;
    default: generate<std::uint64_t>(bytes, first, bitsAt);
    }
    return bytes;
}

}  // namespace

std::uint64_t Data::count() const {
    if (const auto* ramp = std::get_if<Ramp>(&form))
        return std::accumulate(ramp->counts.begin(), ramp->counts.end(), std::uint64_t{ramp->from.size()},
                               std::multiplies<>());
    if (const auto* random = std::get_if<Random>(&form)) return random->count;
    if (const auto* stored = std::get_if<Stored>(&form))
        return (stored->file->size - stored->start) / sizeOf(element);
    return std::get<std::string>(form).size() / sizeOf(element);
}

Bits Data::at(std::uint64_t index) const {
    const std::size_t size = sizeOf(element);
    if (const auto* held = std::get_if<std::string>(&form))
        return readLittleEndian(*held, index * size, size);
    if (std::holds_alternative<Stored>(form)) return readLittleEndian(bytes(index, 1), 0, size);
    const auto* ramp = std::get_if<Ramp>(&form);
    const Bits bits = ramp ? rampAt(*ramp, index, element) : randomAt(std::get<Random>(form), index, element);
    return bits & (~Bits{0} >> (64 - (8 * size)));
}

Values Data::values() const {
    Values all(count());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = value(i);
    return all;
}

std::string Data::bytes(std::uint64_t first, std::uint64_t most) const {
    const std::size_t size = sizeOf(element);
    const std::uint64_t length = std::min(most, count() - first);
    if (const auto* held = std::get_if<std::string>(&form)) return held->substr(first * size, length * size);
    if (const auto* random = std::get_if<Random>(&form))
        return generated(first, length, element,
                         [&](std::uint64_t i) { return randomAt(*random, i, element); });
    std::string read;
    if (const auto* stored = std::get_if<Stored>(&form)) {
        read = stored->file->read(stored->start + (first * size), length * size);
    } else if (const Ramp& ramp = std::get<Ramp>(form);
               !ramp.steps.empty() || std::ranges::max(ramp.from) > 0) {
        return generated(first, length, element, [&](std::uint64_t i) { return rampAt(ramp, i, element); });
    }
    // A file may have been cut short since it was opened.
    read.resize(length * size);
    return read;
}

Data zeros(Type type, std::uint64_t items) {
    return {type.element, Ramp{.counts = {items}, .from = Numbers(type.width)}};
}

Data counting(Type type, std::uint64_t items) {
    const Element wide = rampElement(type.element);
    Ramp ramp{.counts = {items},
              .steps = {Numbers(type.width, bitsOf(static_cast<double>(type.width), wide))}};
    for (std::size_t lane = 0; lane < type.width; ++lane)
        ramp.from.push_back(bitsOf(static_cast<double>(lane), wide));
    return {type.element, ramp};
}

Data dataOf(const Values& values, Element element) {
    return {element, packed(values, element)};
}

Element rampElement(Element element) {
    return isReal(element) ? Element::Double : Element::Long;
}

std::string toHex(std::string_view bytes) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    for (const char byte : bytes) {
        text += digits[static_cast<unsigned char>(byte) / 16];
        text += digits[static_cast<unsigned char>(byte) % 16];
    }
    return text;
}

std::optional<std::string> fromHex(std::string_view text) {
    std::string bytes;
    for (; text.size() >= 2; text.remove_prefix(2)) {
        unsigned byte = 0;
        const std::array pair{text[0], text[1]};
        const char* const end = pair.data() + pair.size();
        if (std::from_chars(pair.data(), end, byte, 16).ptr != end) return std::nullopt;
        bytes += static_cast<char>(byte);
    }
    return text.empty() ? std::optional(bytes) : std::nullopt;
}

}  // namespace clscope::scenario
