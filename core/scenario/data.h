#pragma once

#include <variant>

#include "core/base/blob.h"
#include "core/base/result.h"
#include "core/model/answers.h"
#include "core/scenario/values.h"

namespace clscope::scenario {

/// Values that rise evenly along each dimension. Its numbers are of the type that rampElement() gives.
struct Ramp {
    /// How many items there are along each dimension, the quickest first.
    Numbers counts;
    /// The first item: one value, or one for each lane of a vector.
    Numbers from;
    /// For each dimension, what one item adds to the last.
    std::vector<Numbers> steps;

    bool operator==(const Ramp&) const = default;
};

/// The same on every machine: integers of any size, and reals from 0 up to 1.
struct Random {
    std::uint64_t count = 0;
    std::uint64_t seed = 0;
    /// Unless it is zero, integers are from 0 up to this.
    std::uint64_t below = 0;

    bool operator==(const Random&) const = default;
};

/// The rest of a file.
struct Stored {
    std::shared_ptr<const Blob> file;
    std::uint64_t start = 0;

    bool operator==(const Stored&) const = default;
};

/// Large data is handled in pieces of this many values, which make whole vectors of any width.
inline constexpr std::uint64_t pieceLength = 3U << 19U;

/// Values of one type: their bytes, or a rule that gives them.
struct Data {
    Element element = Element::UInt;
    std::variant<std::string, Ramp, Random, Stored> form;

    [[nodiscard]] std::uint64_t count() const;
    [[nodiscard]] Bits at(std::uint64_t index) const;
    [[nodiscard]] double value(std::uint64_t index) const { return valueOf(at(index), element); }
    [[nodiscard]] Values values() const;
    /// Of the values from `first`, up to `most` of them.
    [[nodiscard]] std::string bytes(std::uint64_t first, std::uint64_t most) const;
    [[nodiscard]] Data piece(std::uint64_t first, std::uint64_t most) const {
        return {element, bytes(first, most)};
    }

    bool operator==(const Data&) const = default;
};

Data dataOf(const Values& values, Element element);
Data zeros(Type type, std::uint64_t items);
/// 0, 1, 2 and so on, through the lanes of its vectors too.
Data counting(Type type, std::uint64_t items);

/// The type in which a ramp of `element` is worked out.
Element rampElement(Element element);

std::string toHex(std::string_view bytes);
std::optional<std::string> fromHex(std::string_view text);

}  // namespace clscope::scenario
