#pragma once

#include "core/present/document.h"

namespace clscope::present {

/// Maps values to places from 0 to 1, and labels round ones.
class AxisScale {
public:
    /// From zero, unless the values lie so far apart that the smallest would vanish; then by powers of ten.
    static AxisScale fitting(const std::vector<double>& values);
    static AxisScale powersOf(double base, const std::vector<double>& values);

    [[nodiscard]] bool logarithmic() const { return base_ > 0; }
    [[nodiscard]] double place(double value) const;
    [[nodiscard]] Axis axis(std::string title, std::string_view unit) const;

private:
    /// Zero for a linear scale. On a logarithmic one, the other three are exponents.
    double base_ = 0;
    double from_ = 0;
    double to_ = 1;
    double step_ = 1;
};

}  // namespace clscope::present
