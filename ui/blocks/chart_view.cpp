#include "ui/blocks/chart_view.h"

#include <QCategoryAxis>
#include <QChartView>
#include <QGraphicsLayout>
#include <QLegendMarker>
#include <QLineSeries>
#include <QScatterSeries>
#include <QToolTip>
#include <cmath>

#include "ui/widgets/parts.h"

// No series may use OpenGL: the app must start where no GL driver works.

namespace clscope::ui {
namespace {

constexpr int chartHeight = 320;
/// Beyond this many curves a legend is unreadable, and the hover names them instead.
constexpr std::size_t longestLegend = 8;

QCategoryAxis* axisOf(const present::Axis& axis) {
    auto* made = new QCategoryAxis;
    made->setRange(-0.02, 1.03);
    made->setStartValue(-1);
    made->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    made->setTruncateLabels(false);
    for (const present::Tick& tick : axis.ticks) made->append(shown(tick.label).toHtmlEscaped(), tick.place);
    made->setTitleText(shown(axis.title));
    made->setTitleFont(fontFor(Type::Body));
    made->setLabelsFont(fontFor(Type::Body));
    made->setTitleBrush(colours().muted);
    made->setLabelsBrush(colours().muted);
    made->setGridLineColor(colours().line);
    made->setLineVisible(false);
    return made;
}

void addSeries(QChart* chart, QXYSeries* series, const present::Curve& curve) {
    chart->addSeries(series);
    for (QAbstractAxis* axis : chart->axes()) series->attachAxis(axis);
    QObject::connect(series, &QXYSeries::hovered, series, [dots = curve.dots](const QPointF& at, bool over) {
        const auto nearest = std::ranges::min_element(
            dots, {}, [&](const present::Dot& dot) { return std::hypot(dot.x - at.x(), dot.y - at.y()); });
        QToolTip::showText(QCursor::pos(), over && nearest != dots.end() ? tooltip(nearest->tip) : "");
    });
}

void addCurve(QChart* chart, const present::Curve& curve) {
    auto* line = new QLineSeries;
    auto* rings = new QScatterSeries;
    for (const present::Dot& dot : curve.dots) {
        line->append(dot.x, dot.y);
        if (dot.marked) rings->append(dot.x, dot.y);
    }
    // A legend's label is rich text.
    line->setName(shown(curve.name.label).toHtmlEscaped());
    QPen pen(deviceColour(curve.name), 2, Qt::SolidLine, Qt::FlatCap);
    // Qt's own dashes are as long as the legend's sample.
    if (curve.dashed) pen.setDashPattern({1.5, 1});
    line->setPen(pen);
    rings->setPen(QPen(deviceColour(curve.name), 2));
    rings->setBrush(colours().panel);
    rings->setMarkerSize(11);
    addSeries(chart, line, curve);
    addSeries(chart, rings, curve);
    for (QLegendMarker* marker : chart->legend()->markers(rings)) marker->setVisible(false);
}

}  // namespace

QWidget* chartView(const present::Chart& chart) {
    auto* drawn = new QChart;
    drawn->setBackgroundVisible(false);
    drawn->setMargins({0, small, medium, 0});
    drawn->layout()->setContentsMargins(0, 0, 0, 0);
    drawn->addAxis(axisOf(chart.x), Qt::AlignBottom);
    drawn->addAxis(axisOf(chart.y), Qt::AlignLeft);
    for (const present::Curve& curve : chart.curves) addCurve(drawn, curve);
    drawn->legend()->setAlignment(Qt::AlignRight);
    drawn->legend()->setLabelColor(colours().text);
    drawn->legend()->setFont(fontFor(Type::Body));
    drawn->legend()->setMarkerShape(QLegend::MarkerShapeFromSeries);
    drawn->legend()->setVisible(chart.curves.size() <= longestLegend);

    auto* view = new QChartView(drawn);
    view->setRenderHint(QPainter::Antialiasing);
    view->setBackgroundBrush(colours().panel);
    view->setFixedHeight(chartHeight);
    view->setFocusPolicy(Qt::NoFocus);
    view->setAccessibleName(shown(chart.title));
    view->setAccessibleDescription(shown(chart.caption));
    return view;
}

}  // namespace clscope::ui
