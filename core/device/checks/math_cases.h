#pragma once

#include <array>
#include <span>

#include "core/scenario/values.h"

// The inputs and the right answers of the math checks.

namespace clscope::checks {

using scenario::Element;

struct Precision {
    std::string_view type;
    /// The extension that a kernel must enable, if any.
    std::string_view extension;
    std::string_view configProperty;
    Element stored;
    int digits;
    int minExponent;
    int maxExponent;
    /// Its place in MathFunction::bounds.
    std::size_t column;
};

inline constexpr Precision halfPrecision{
    "half", "cl_khr_fp16", "CL_DEVICE_HALF_FP_CONFIG", Element::Float, 11, -14, 15, 0};
inline constexpr Precision singlePrecision{
    "float", "", "CL_DEVICE_SINGLE_FP_CONFIG", Element::Float, 24, -126, 127, 2};
inline constexpr Precision doublePrecision{
    "double", "cl_khr_fp64", "CL_DEVICE_DOUBLE_FP_CONFIG", Element::Double, 53, -1022, 1023, 4};

struct MathInput {
    double x = 0;
    double y = 0;
    double z = 0;
};

struct MathFunction {
    std::string_view name;
    std::string_view expression;
    long double (*reference)(long double x, long double y, long double z);
    /// The error allowed in ULPs for half, float and double, each in the full and the embedded profile.
    /// 0.5 stands for "correctly rounded".
    std::array<double, 6> bounds;
    /// Seeded magnitudes lie from 2^-spread to 2^spread, as far as the type reaches.
    int spread;
    bool positiveX;
};

std::span<const MathFunction> mathFunctions();

/// The same on every machine. No input or result is denormal or overflows, since devices may differ there.
std::vector<MathInput> seededInputs(const MathFunction& function, const Precision& precision,
                                    std::size_t count);
/// Zeros and huge arguments; with `infinities`, those and NaN too.
std::vector<MathInput> specialInputs(const MathFunction& function, const Precision& precision,
                                     bool infinities);

/// The least and the greatest result within `bound` ULPs.
std::pair<double, double> acceptable(const MathFunction& function, const Precision& precision,
                                     const MathInput& input, double bound);
/// Infinite where a special value is missed.
double errorInUlps(const MathFunction& function, const Precision& precision, const MathInput& input,
                   double actual);

}  // namespace clscope::checks
