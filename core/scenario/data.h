#pragma once

#include <variant>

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

    bool operator==(const Random&) const = default;
};

/// Values of one type: their bytes, or a rule that gives them.
struct Data {
    Element element = Element::UInt;
    std::variant<std::string, Ramp, Random> form;

    [[nodiscard]] std::uint64_t count() const;
    [[nodiscard]] Bits at(std::uint64_t index) const;
    [[nodiscard]] double value(std::uint64_t index) const { return valueOf(at(index), element); }
    [[nodiscard]] Values values() const;

    bool operator==(const Data&) const = default;
};

Data dataOf(const Values& values, Element element);

/// The type in which a ramp of `element` is worked out.
Element rampElement(Element element);

/// The values in a file of NumPy's, which must be of this type.
Result<Data> readNpy(std::string_view bytes, Element element);

std::string toHex(std::string_view bytes);
std::optional<std::string> fromHex(std::string_view text);

}  // namespace clscope::scenario
