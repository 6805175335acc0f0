#include "core/present/axis_scale.h"

#include <cmath>

#include "core/base/units.h"

namespace clscope::present {
namespace {

constexpr double widestLinearRatio = 30;
constexpr double mostTicks = 6;

/// A saved report may hold any number at all.
std::pair<double, double> extremes(const std::vector<double>& values) {
    if (values.empty()) return {1, 1};
    const auto [least, greatest] = std::ranges::minmax(values);
    return {std::clamp(least, 1e-15, 1e24), std::clamp(greatest, 1e-15, 1e24)};
}

}  // namespace

AxisScale AxisScale::fitting(const std::vector<double>& values) {
    const auto [least, greatest] = extremes(values);
    if (greatest / least > widestLinearRatio) return powersOf(10, values);
    AxisScale scale;
    const double decade = std::pow(10, std::floor(std::log10(greatest / mostTicks)));
    for (const double multiple : {10, 5, 2, 1}) {
        if (greatest / (multiple * decade) <= mostTicks) scale.step_ = multiple * decade;
    }
    scale.to_ = std::ceil(greatest * 1.02 / scale.step_) * scale.step_;
    return scale;
}

AxisScale AxisScale::powersOf(double base, const std::vector<double>& values) {
    const auto [least, greatest] = extremes(values);
    AxisScale scale;
    scale.base_ = base;
    scale.from_ = std::floor((std::log(least) / std::log(base)) + 1e-9);
    scale.to_ = std::max(scale.from_ + 1, std::ceil((std::log(greatest) / std::log(base)) - 1e-9));
    scale.step_ = std::ceil((scale.to_ - scale.from_) / mostTicks);
    return scale;
}

double AxisScale::place(double value) const {
    const double position = logarithmic() ? std::log(std::max(value, 1e-300)) / std::log(base_) : value;
    return std::clamp((position - from_) / (to_ - from_), 0.0, 1.0);
}

Axis AxisScale::axis(std::string title, std::string_view unit) const {
    Axis axis{.title = std::move(title) + (base_ == 10 ? " (log scale)" : "")};
    const auto count = static_cast<int>(((to_ - from_) / step_) + 1e-6);
    for (int tick = 0; tick <= count; ++tick) {
        const double value = logarithmic() ? std::pow(base_, from_ + (tick * step_)) : tick * step_;
        const Scale scale = scaleFor(logarithmic() ? value : to_, unit);
        const bool plain = unit.empty() || unit == "B";
        const double figure = value / scale.factor;
        axis.ticks.push_back(
            {.place = place(value),
             .label = plain ? formatQuantity(value, unit) : formatQuantity(figure, "") + " " + scale.unit});
    }
    return axis;
}

}  // namespace clscope::present
