#include "core/formats/export/markup.h"
#include "core/present/trace.h"

namespace clscope::exporting {
namespace {

using namespace present;

constexpr double chartWidth = 860;
constexpr double chartHeight = 330;
constexpr double left = 112;
constexpr double right = chartWidth - 36;
constexpr double top = 12;
constexpr double bottom = chartHeight - 48;

std::string number(double value) {
    return formatText("{:.1f}", value);
}

std::string percent(double share) {
    return formatText("{:.2f}%", share * 100);
}

double xAt(double place) {
    return left + (place * (right - left));
}

double yAt(double place) {
    return bottom - (place * (bottom - top));
}

Markup line(std::string cssClass, std::string x1, std::string y1, std::string x2, std::string y2) {
    return Markup::element("line", {{"class", std::move(cssClass)},
                                    {"x1", std::move(x1)},
                                    {"y1", std::move(y1)},
                                    {"x2", std::move(x2)},
                                    {"y2", std::move(y2)}});
}

Markup label(double x, double y, std::string anchor, std::string_view text, std::string transform = "") {
    return Markup::element("text",
                           {{"x", number(x)},
                            {"y", number(y)},
                            {"text-anchor", std::move(anchor)},
                            {"transform", std::move(transform)}},
                           Markup::text(text));
}

Markup curveOf(const Curve& curve) {
    std::string points;
    Markup dots;
    for (const Dot& dot : curve.dots) {
        points += formatText("{},{} ", number(xAt(dot.x)), number(yAt(dot.y)));
        dots += Markup::element("circle",
                                {{"class", dot.marked ? "ring" : ""},
                                 {"cx", number(xAt(dot.x))},
                                 {"cy", number(yAt(dot.y))},
                                 {"r", dot.marked ? "6" : "3"}},
                                tagged("title", "", dot.tip));
    }
    return Markup::element(
        "g", {{"class", colourClass(curve.name)}},
        Markup::element("polyline", {{"class", curve.dashed ? "dashed" : ""}, {"points", points}}) + dots);
}

}  // namespace

Markup svgOf(const Chart& chart) {
    Markup content;
    for (const Tick& tick : chart.x.ticks) {
        const double x = xAt(tick.place);
        content += line("grid", number(x), number(top), number(x), number(bottom)) +
                   label(x, bottom + 18, "middle", tick.label);
    }
    for (const Tick& tick : chart.y.ticks) {
        const double y = yAt(tick.place);
        content += line("grid", number(left), number(y), number(right), number(y)) +
                   label(left - 8, y + 4, "end", tick.label);
    }
    content += label(xAt(0.5), chartHeight - 6, "middle", chart.x.title) +
               label(-yAt(0.5), 14, "middle", chart.y.title, "rotate(-90)");
    for (const Curve& curve : chart.curves) content += curveOf(curve);
    return Markup::element("svg",
                           {{"class", "chart"},
                            {"role", "img"},
                            {"aria-label", chart.title},
                            {"viewBox", formatText("0 0 {} {}", chartWidth, chartHeight)}},
                           content);
}

Markup svgOf(const Timeline& timeline) {
    constexpr double laneHeight = 38;
    constexpr double edge = 24;
    constexpr double width = chartWidth - (2 * edge);
    const double height = laneHeight * static_cast<double>(timeline.lanes.size());
    Markup content;
    for (const Tick& tick : timeTicks(0, timeline.seconds)) {
        const double x = edge + (tick.place * width);
        content += line("grid", number(x), "0", number(x), number(height)) +
                   label(x, height + 16, "middle", tick.label);
    }
    for (std::size_t lane = 0; lane < timeline.lanes.size(); ++lane)
        content +=
            label(edge + 4, (laneHeight * static_cast<double>(lane)) + 14, "start", timeline.lanes[lane]);
    for (const Span& span : timeline.spans) {
        content += Markup::element("rect",
                                   {{"class", std::string(nameOf(activityCell(span.activity).tone))},
                                    {"fill", "currentColor"},
                                    {"x", number(edge + (width * span.start / timeline.seconds))},
                                    {"y", number((laneHeight * static_cast<double>(span.lane)) + 19)},
                                    {"width", number(std::max(width * span.seconds / timeline.seconds, 1.0))},
                                    {"height", "14"}},
                                   tagged("title", "", describe(span)));
    }
    return Markup::element("svg",
                           {{"class", "chart"},
                            {"role", "img"},
                            {"aria-label", "Timeline"},
                            {"viewBox", formatText("0 0 {} {}", chartWidth, height + 22)}},
                           content);
}

Markup svgOf(const Bar& bar) {
    const auto box = [](std::string cssClass, double length) {
        return Markup::element("rect", {{"class", std::move(cssClass)},
                                        {"y", "3"},
                                        {"width", percent(length)},
                                        {"height", "10"},
                                        {"rx", "3"}});
    };
    Markup content = box("track", 1) + box("fill", bar.length) +
                     line("spread", percent(bar.spreadFrom), "8", percent(bar.spreadTo), "8");
    if (bar.limit > 0) content += line("limit", percent(bar.limit), "0", percent(bar.limit), "16");
    return Markup::element("svg", {{"class", "bar " + colourClass(bar.device)}, {"aria-hidden", "true"}},
                           content);
}

Markup svgOf(const Numbers& pixels, std::uint64_t width) {
    if (width == 0) return {};
    Markup content;
    const std::size_t count = pixels.size() / 4;
    for (std::size_t i = 0; i < count; ++i) {
        const auto channel = [&](std::size_t c) { return pixels[(i * 4) + c] & 0xFFU; };
        content += Markup::element("rect", {{"x", formatText("{}", i % width)},
                                            {"y", formatText("{}", i / width)},
                                            {"width", "1"},
                                            {"height", "1"},
                                            {"fill", formatText("#{:02x}{:02x}{:02x}{:02x}", channel(0),
                                                                channel(1), channel(2), channel(3))}});
    }
    return Markup::element(
        "svg", {{"class", "pixels"}, {"viewBox", formatText("0 0 {} {}", width, count / width)}}, content);
}

}  // namespace clscope::exporting
