#include "core/scenario/data.h"

#include <bit>
#include <charconv>
#include <cmath>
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
    if (!isReal(element)) return bits;
    const double gap = ulpAt(0.5, element);
    return bitsOf(std::floor(static_cast<double>(bits >> 11U) * 0x1p-53 / gap) * gap, element);
}

/// What follows a key in the header of a .npy file, up to one of `ends`.
std::string npyField(std::string_view header, std::string_view key, std::string_view ends) {
    const auto at = header.find(formatText("'{}':", key));
    if (at == std::string_view::npos) return {};
    header.remove_prefix(at + key.size() + 3);
    return join(split(header.substr(0, header.find_first_of(ends)), " '("), "");
}

}  // namespace

std::uint64_t Data::count() const {
    if (const auto* ramp = std::get_if<Ramp>(&form))
        return std::accumulate(ramp->counts.begin(), ramp->counts.end(), std::uint64_t{ramp->from.size()},
                               std::multiplies<>());
    if (const auto* random = std::get_if<Random>(&form)) return random->count;
    return std::get<std::string>(form).size() / sizeOf(element);
}

Bits Data::at(std::uint64_t index) const {
    const std::size_t size = sizeOf(element);
    if (const auto* bytes = std::get_if<std::string>(&form))
        return readLittleEndian(*bytes, index * size, size);
    const auto* ramp = std::get_if<Ramp>(&form);
    const Bits bits = ramp ? rampAt(*ramp, index, element) : randomAt(std::get<Random>(form), index, element);
    return bits & (~Bits{0} >> (64 - (8 * size)));
}

Values Data::values() const {
    Values all(count());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = value(i);
    return all;
}

Data dataOf(const Values& values, Element element) {
    return {element, packed(values, element)};
}

Element rampElement(Element element) {
    return isReal(element) ? Element::Double : Element::Long;
}

Result<Data> readNpy(std::string_view bytes, Element element) {
    if (!bytes.starts_with("\x93NUMPY")) return failure("it is not a .npy file");
    const std::size_t lengthSize = readLittleEndian(bytes, 6, 1) == 1 ? 2 : 4;
    const std::uint64_t start = 8 + lengthSize + readLittleEndian(bytes, 8, lengthSize);
    if (start > bytes.size()) return failure("it is cut short");
    const std::string_view header = bytes.substr(0, start);

    const char integer = isSigned(element) ? 'i' : 'u';
    const std::string wanted = formatText("{}{}{}", sizeOf(element) == 1 ? '|' : '<',
                                          isReal(element) ? 'f' : integer, sizeOf(element));
    if (const std::string held = npyField(header, "descr", ","); held != wanted)
        return failure(formatText("it holds {}, and {} needs {}", held, nameOf(element), wanted));
    if (npyField(header, "fortran_order", ",") != "False")
        return failure("it is in Fortran's order; save numpy.ascontiguousarray() of it");
    auto size = static_cast<double>(sizeOf(element));
    for (const std::string& side : split(npyField(header, "shape", ")"), ","))
        size *= static_cast<double>(parseUnsigned(side).value_or(0));
    if (size != static_cast<double>(bytes.size() - start))
        return failure("its size does not match its shape");
    return Data{element, std::string(bytes.substr(start))};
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
