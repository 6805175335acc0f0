#include "core/analysis/runs/difference.h"

#include <cmath>

namespace clscope::analysis {
namespace {

using namespace scenario;

constexpr std::size_t firstKept = 5;
constexpr std::uint64_t longestPictureSide = 64;

/// Two grey pictures of the first lane, with red where a value differs.
class Painter {
public:
    Painter(std::uint64_t width, std::uint64_t height, std::uint64_t lanes)
        : width_(width),
          lanes_(lanes),
          scale_((std::max(width, height) + longestPictureSide - 1) / longestPictureSide),
          across_((width + scale_ - 1) / scale_),
          cells_(across_ * ((height + scale_ - 1) / scale_)) {}

    void add(std::uint64_t index, double right, double actual, bool differs) {
        const std::uint64_t item = index / lanes_;
        Cell& cell = cells_[((item / width_ / scale_) * across_) + (item % width_ / scale_)];
        cell.differs = cell.differs || differs;
        if (index % lanes_ != 0) return;
        cell.right = std::isfinite(right) ? right : 0;
        cell.actual = std::isfinite(actual) ? actual : 0;
    }

    [[nodiscard]] Pictures pictures() const {
        const auto [least, greatest] = std::ranges::minmax(cells_, {}, &Cell::right);
        const auto grey = [low = least.right, range = greatest.right - least.right](double value) {
            const double share = range > 0 && std::isfinite(range) ? (value - low) / range : 0.5;
            const auto level = static_cast<std::uint64_t>(std::clamp(share, 0.0, 1.0) * 255);
            return Numbers{level, level, level, 255};
        };
        Pictures pictures{.width = across_};
        for (const Cell& cell : cells_) {
            appendAll(pictures.expected, grey(cell.right));
            appendAll(pictures.actual, cell.differs ? Numbers{220, 38, 38, 255} : grey(cell.actual));
        }
        return pictures;
    }

private:
    struct Cell {
        double right = 0;
        double actual = 0;
        bool differs = false;
    };

    std::uint64_t width_;
    std::uint64_t lanes_;
    std::uint64_t scale_;
    std::uint64_t across_;
    std::vector<Cell> cells_;
};

/// The median size of the values that are finite and not zero, from a sample.
double typicalSize(const Data& data) {
    constexpr std::uint64_t places = 64;
    const std::uint64_t stride = std::max(places, data.count() / places);
    Values sizes;
    for (std::uint64_t first = 0; first < data.count(); first += stride) {
        for (const double value : data.piece(first, places).values()) {
            if (std::isfinite(value) && value != 0) sizes.push_back(std::abs(value));
        }
    }
    std::ranges::sort(sizes);
    return sizes.empty() ? 0 : sizes[(sizes.size() - 1) / 2];
}

struct Closeness {
    Element element;
    double tolerance;
    /// The difference that is always allowed.
    double floor;

    [[nodiscard]] bool holds(double right, double actual) const {
        if (!isReal(element)) return std::abs(right - actual) <= floor && !isWide(element);
        if (!std::isfinite(right) || !std::isfinite(actual))
            return right == actual || (std::isnan(right) && std::isnan(actual));
        return std::abs(right - actual) <=
               std::max(floor, tolerance * std::max(std::abs(right), std::abs(actual)));
    }
};

Closeness closenessFor(const Create& object, const Data& right, double tolerance) {
    const Element element = object.type.element;
    // A write to a normalised image may round either way.
    if (!isReal(element)) return {element, 0, contains(object.format.type, "NORM") ? 1.0 : 0.0};
    // A device may flush denormals to zero.
    const double leastNormal = ulpAt(0, element) / ulpAt(1, element);
    return {element, tolerance, tolerance > 0 ? std::max(leastNormal, tolerance * typicalSize(right)) : 0};
}

void count(Disagreement& found, const Create& object, std::uint64_t index, Bits right, Bits actual) {
    const Element element = object.type.element;
    found.nonFinite = found.nonFinite || !std::isfinite(valueOf(right, element)) ||
                      !std::isfinite(valueOf(actual, element));
    if (found.count++ == 0) found.start = index;
    if (found.first.size() == firstKept) return;
    const std::size_t lanes = object.type.width;
    found.first.push_back({.where = formatText("{}[{}]{}", object.name, index / lanes,
                                               lanes > 1 ? formatText(".s{:x}", index % lanes) : ""),
                           .expected = valueText(right, element),
                           .actual = valueText(actual, element)});
}

}  // namespace

double roundingAllowance(Element element) {
    if (element == Element::Half) return 1e-2;
    return element == Element::Double ? 1e-10 : 1e-4;
}

Disagreement differenceOf(const Create& object, const Data& right, const Data& actual, double tolerance,
                          std::uint64_t width) {
    const Element element = object.type.element;
    const Closeness closeness = closenessFor(object, right, tolerance);
    Disagreement found{.argument = object.name, .total = right.count()};
    std::optional<Painter> painter;
    if (width > 0) painter.emplace(width, found.total / object.type.width / width, object.type.width);
    for (std::uint64_t first = 0; first < found.total; first += pieceLength) {
        const Data theirs = right.piece(first, pieceLength);
        const Data ours = actual.piece(first, pieceLength);
        if (!painter && theirs == ours) continue;
        for (std::uint64_t i = 0, length = std::min(theirs.count(), ours.count()); i < length; ++i) {
            const std::array bits{theirs.at(i), ours.at(i)};
            const std::array values{valueOf(bits[0], element), valueOf(bits[1], element)};
            const bool differs = bits[0] != bits[1] && !closeness.holds(values[0], values[1]);
            if (painter) painter->add(first + i, values[0], values[1], differs);
            if (!differs) continue;
            count(found, object, first + i, bits[0], bits[1]);
            const double ulps =
                std::abs(values[0] - values[1]) / ulpAt(values[0] == 0 ? values[1] : values[0], element);
            if (isReal(element) && std::isfinite(ulps))
                found.ulps = std::max(found.ulps.value_or(0), std::round(ulps));
        }
    }
    if (painter && found.count > 0) found.pictures = painter->pictures();
    return found;
}

Expect expectationOf(const Create& object, Data values, double tolerance) {
    const Closeness closeness = closenessFor(object, values, tolerance);
    return {.name = object.name,
            .values = std::move(values),
            .within = closeness.floor,
            .relative = closeness.tolerance};
}

std::uint64_t rowLength(const Scenario& work, const Create& object) {
    const std::uint64_t items = object.count() / object.type.width;
    const Launch* launch = work.onlyLaunch();
    const Numbers& sides = object.storage == Storage::Image || !launch ? object.extent : launch->global;
    return sides.size() == 2 && sides[0] * sides[1] == items && sides[1] > 1 ? sides[0] : 0;
}

}  // namespace clscope::analysis
