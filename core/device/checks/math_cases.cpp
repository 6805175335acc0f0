#include "core/device/checks/math_cases.h"

#include <cmath>
#include <limits>
#include <random>

#include "core/device/checks/trigonometry.h"

namespace clscope::checks {
namespace {

using Wide = long double;
constexpr double infinity = std::numeric_limits<double>::infinity();

Wide exact(const MathFunction& function, const MathInput& input) {
    return function.reference(input.x, input.y, input.z);
}

Wide ulpAt(Wide value, const Precision& precision) {
    const int exponent =
        value == 0 ? precision.minExponent : std::max(std::ilogb(value), precision.minExponent);
    return std::ldexp(Wide{1}, exponent - precision.digits + 1);
}

/// Well inside the normal range, so that an error within the bound cannot cross its edge.
bool isOrdinary(Wide value, const Precision& precision) {
    return std::isnormal(value) && std::ilogb(value) > precision.minExponent &&
           std::ilogb(value) < precision.maxExponent;
}

}  // namespace

std::span<const MathFunction> mathFunctions() {
    // The bounds are from the OpenCL C specification's tables under "Relative Error as ULPs".
    // NOLINTBEGIN(readability-named-parameter): most functions ignore some of the three operands.
    static constexpr auto table = std::to_array<MathFunction>({
        {"divide", "x / y", [](Wide x, Wide y, Wide) { return x / y; }, {1, 1, 2.5, 3, 0.5, 0.5}, 40, false},
        {"sqrt",
         "sqrt(x)",
         [](Wide x, Wide, Wide) { return std::sqrt(x); },
         {1.5, 1.5, 3, 4, 0.5, 0.5},
         100,
         true},
        {"rsqrt",
         "rsqrt(x)",
         [](Wide x, Wide, Wide) { return 1 / std::sqrt(x); },
         {1, 1, 2, 4, 2, 2},
         100,
         true},
        {"fma",
         "fma(x, y, z)",
         [](Wide x, Wide y, Wide z) { return std::fma(x, y, z); },
         {0.5, 0.5, 0.5, 0.5, 0.5, 0.5},
         6,
         false},
        {"sin", "sin(x)", [](Wide x, Wide, Wide) { return referenceSine(x); }, {2, 2, 4, 4, 4, 4}, 12, false},
        {"cos",
         "cos(x)",
         [](Wide x, Wide, Wide) { return referenceCosine(x); },
         {2, 2, 4, 4, 4, 4},
         12,
         false},
        {"tan",
         "tan(x)",
         [](Wide x, Wide, Wide) { return referenceSine(x) / referenceCosine(x); },
         {2.5, 3, 5, 5, 5, 5},
         12,
         false},
        {"atan2",
         "atan2(x, y)",
         [](Wide x, Wide y, Wide) { return std::atan2(x, y); },
         {2, 3, 6, 6, 6, 6},
         12,
         false},
        {"exp", "exp(x)", [](Wide x, Wide, Wide) { return std::exp(x); }, {2, 3, 3, 4, 3, 3}, 9, false},
        {"log", "log(x)", [](Wide x, Wide, Wide) { return std::log(x); }, {2, 3, 3, 4, 3, 3}, 30, true},
        {"pow",
         "pow(x, y)",
         [](Wide x, Wide y, Wide) { return std::pow(x, y); },
         {4, 5, 16, 16, 16, 16},
         5,
         true},
    });
    // NOLINTEND(readability-named-parameter)
    return table;
}

std::vector<MathInput> seededInputs(const MathFunction& function, const Precision& precision,
                                    std::size_t count) {
    // The engine's output is fixed by the standard; a distribution's is not.
    std::mt19937_64 random(static_cast<std::uint64_t>(function.spread));
    const auto spread = static_cast<std::uint64_t>(std::min(function.spread, -precision.minExponent - 1));
    const auto next = [&](bool positive) {
        const auto mantissa = static_cast<double>((random() | (std::uint64_t{1} << 63U)) >>
                                                  static_cast<unsigned>(64 - precision.digits));
        const int exponent = static_cast<int>(random() % (2 * spread)) - static_cast<int>(spread);
        return std::ldexp(positive || random() % 2 == 0 ? mantissa : -mantissa,
                          exponent - precision.digits + 1);
    };
    std::vector<MathInput> inputs;
    while (inputs.size() < count) {
        const MathInput input{.x = next(function.positiveX), .y = next(false), .z = next(false)};
        if (isOrdinary(exact(function, input), precision)) inputs.push_back(input);
    }
    return inputs;
}

std::vector<MathInput> specialInputs(const MathFunction& function, const Precision& precision,
                                     bool infinities) {
    const double huge = std::ldexp(1.375, precision.maxExponent - 2);
    const double large = std::ldexp(1.625, precision.maxExponent / 2);
    std::vector<MathInput> inputs;
    for (const double x : {0.0, -0.0, 1.0, -1.0, large, huge, -huge, infinity, -infinity, std::nan("")}) {
        for (const double y : {2.0, 0.0, infinity}) {
            if (y != 2 && !contains(function.expression, "y")) continue;
            const MathInput input{.x = x, .y = y, .z = 1};
            const Wide result = exact(function, input);
            // An infinity or a zero counts where it is the exact answer, not an overflow or an underflow.
            const bool exactEdge = std::abs(x) <= 1 || !std::isfinite(x) || y != 2 || std::isnan(result);
            const bool allFinite = std::isfinite(x) && std::isfinite(y) && std::isfinite(result);
            if ((isOrdinary(result, precision) || exactEdge) && (infinities || allFinite))
                inputs.push_back(input);
        }
    }
    return inputs;
}

std::pair<double, double> acceptable(const MathFunction& function, const Precision& precision,
                                     const MathInput& input, double bound) {
    const Wide result = exact(function, input);
    if (!std::isfinite(result)) return {static_cast<double>(result), static_cast<double>(result)};
    // Two of the reference's own ULPs, or what rounding twice through a wider type can add.
    const Wide slack =
        std::max(std::ldexp(Wide{2}, precision.digits - std::numeric_limits<Wide>::digits), Wide{0x1p-9});
    const Wide reach = (bound + slack) * ulpAt(result, precision);
    const auto inward = [](Wide edge, double toward) {
        const auto nearest = static_cast<double>(edge);
        const bool outside = toward > 0 ? nearest < edge : nearest > edge;
        return outside ? std::nextafter(nearest, toward) : nearest;
    };
    return {inward(result - reach, infinity), inward(result + reach, -infinity)};
}

double errorInUlps(const MathFunction& function, const Precision& precision, const MathInput& input,
                   double actual) {
    const Wide result = exact(function, input);
    if (!std::isfinite(result) || !std::isfinite(actual)) {
        return actual == result || (std::isnan(actual) && std::isnan(result)) ? 0 : infinity;
    }
    return static_cast<double>(std::abs(actual - result) / ulpAt(result, precision));
}

}  // namespace clscope::checks
