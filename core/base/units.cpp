#include "core/base/units.h"

#include <array>
#include <cmath>

#include "core/base/text.h"

namespace clscope {

std::string formatCount(std::uint64_t count) {
    std::string digits = formatText("{}", count);
    for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
    return digits;
}

std::string formatFigure(double value) {
    if (value >= 99.95 && value < 1e18) return formatCount(static_cast<std::uint64_t>(std::llround(value)));
    if (value >= 9.995 && value < 1e18) return formatText("{:.1f}", value);
    if (value >= 0.9995 && value < 1e18) return formatText("{:.2f}", value);
    return formatText("{:.3g}", value);
}

std::string formatBytes(double bytes) {
    constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    std::size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) bytes /= 1024;
    return formatText("{} {}", bytes == std::floor(bytes) ? formatText("{:.0f}", bytes) : formatFigure(bytes),
                      units.at(unit));
}

Scale scaleFor(double value, std::string_view unit) {
    constexpr std::array prefixes{"n", "µ", "m", "", "k", "M", "G", "T"};
    constexpr std::size_t plain = 3;
    std::size_t prefix = unit == "s" ? 0 : plain;
    std::size_t last = unit == "B/s" ? prefixes.size() - 2 : prefixes.size() - 1;
    if (unit == "s") last = plain;
    double factor = unit == "s" ? 1e-9 : 1;
    for (; prefix < last && value >= 999.5 * factor; ++prefix) factor *= 1000;
    return {.factor = factor, .unit = prefixes.at(prefix) + std::string(unit)};
}

std::string formatQuantity(double value, std::string_view unit) {
    if (unit == "B") return formatBytes(value);
    if (unit.empty()) return value < 1000 ? formatText("{:g}", value) : formatFigure(value);
    const Scale scale = scaleFor(value, unit);
    return formatFigure(value / scale.factor) + " " + scale.unit;
}

}  // namespace clscope
