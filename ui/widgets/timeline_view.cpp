#include "ui/widgets/timeline_view.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>
#include <cmath>

#include "core/present/trace.h"
#include "ui/widgets/parts.h"

namespace clscope::ui {
namespace {

QColor colourOf(Activity activity) {
    QColor colour = toneColour(present::activityCell(activity).tone);
    if (activity >= Activity::Wait) colour.setAlphaF(activity == Activity::Wait ? 0.45F : 0.7F);
    return colour;
}

}  // namespace

TimelineView::TimelineView(present::Timeline timeline, std::function<void(const Span&)> choose)
    : timeline_(std::move(timeline)), choose_(std::move(choose)) {
    setFixedHeight((laneHeight() * static_cast<int>(timeline_.lanes.size())) +
                   (2 * (fontMetrics().height() + medium)));
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName("Timeline");
    setAccessibleDescription(shown(listed(timeline_.lanes)));
}

int TimelineView::laneHeight() const {
    return (2 * fontMetrics().height()) + medium + small;
}

QRectF TimelineView::boxOf(const Span& span) const {
    const auto x = [&](double time) { return std::clamp((time - from_) / length_, -1.0, 2.0) * width(); };
    return {
        x(span.start),
        static_cast<double>((laneHeight() * static_cast<int>(span.lane)) + fontMetrics().height() + small),
        std::max(x(span.start + span.seconds) - x(span.start), 1.0),
        static_cast<double>(fontMetrics().height() + small)};
}

const Span* TimelineView::spanAt(QPointF point) const {
    for (const double reach : {0.0, 3.0}) {
        for (const Span& span : timeline_.spans) {
            if (boxOf(span).adjusted(-reach, 0, reach, 0).contains(point)) return &span;
        }
    }
    return nullptr;
}

void TimelineView::paintAxis(QPainter& painter, int bottom) const {
    const int line = fontMetrics().height();
    for (const present::Tick& tick : present::timeTicks(from_, from_ + length_)) {
        const auto x = static_cast<int>(tick.place * (width() - 1));
        const QString text = shown(tick.label);
        const int room = fontMetrics().horizontalAdvance(text);
        painter.setPen(colours().line);
        painter.drawLine(x, 0, x, bottom + small);
        painter.setPen(colours().muted);
        painter.drawText(std::max(0, std::min(x - (room / 2), width() - room)),
                         bottom + small + fontMetrics().ascent(), text);
    }
    int x = 0;
    const int top = bottom + line + medium + small;
    for (std::size_t i = 0; i < namesOf(Activity{}).size(); ++i) {
        const QString text = shown(present::activityCell(static_cast<Activity>(i)).text);
        painter.fillRect(x, top + (line / 2) - 5, 10, 10, colourOf(static_cast<Activity>(i)));
        painter.drawText(x + large, top + fontMetrics().ascent(), text);
        x += fontMetrics().horizontalAdvance(text) + (2 * large);
    }
}

void TimelineView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintAxis(painter, laneHeight() * static_cast<int>(timeline_.lanes.size()));
    int top = 0;
    for (const std::string& lane : timeline_.lanes) {
        const QString text = fontMetrics().elidedText(shown(lane), Qt::ElideRight, width() - medium);
        painter.fillRect(0, top, fontMetrics().horizontalAdvance(text) + small, fontMetrics().height(),
                         colours().panel);
        painter.drawText(0, top + fontMetrics().ascent(), text);
        top += laneHeight();
    }
    for (const Span& span : timeline_.spans) {
        const QRectF box = boxOf(span).intersected(rect());
        if (box.isEmpty()) continue;
        painter.fillRect(box.width() > 3 ? box.adjusted(0, 0, -1, 0) : box, colourOf(span.activity));
        if (box.width() < 6 * fontMetrics().averageCharWidth()) continue;
        painter.setPen(span.activity == Activity::Wait ? colours().text : colours().panel);
        painter.drawText(box.adjusted(small, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                         fontMetrics().elidedText(shown(span.name), Qt::ElideRight,
                                                  static_cast<int>(box.width()) - medium));
    }
    painter.setPen(QPen(colours().text, 2));
    if (chosen_) painter.drawRect(boxOf(*chosen_));
    painter.setPen(QPen(colours().accent, 1, Qt::DotLine));
    if (hasFocus()) painter.drawRect(rect().adjusted(0, 0, -1, -1));
}

void TimelineView::pan(double share) {
    from_ = std::max(0.0, std::min(from_ + (share * length_), timeline_.seconds - length_));
    update();
}

void TimelineView::zoom(double factor, double anchor) {
    const double fixed = from_ + (anchor * length_);
    length_ = std::min(std::max(length_ / factor, 1e-6), timeline_.seconds);
    from_ = fixed - (anchor * length_);
    pan(0);
}

bool TimelineView::event(QEvent* event) {
    const auto* help = dynamic_cast<QHelpEvent*>(event);
    if (!help || event->type() != QEvent::ToolTip) return QWidget::event(event);
    const Span* span = spanAt(help->pos());
    QToolTip::showText(help->globalPos(), span ? tooltip(present::describe(*span)) : "", this);
    return true;
}

void TimelineView::wheelEvent(QWheelEvent* event) {
    // The plain wheel scrolls the page.
    event->setAccepted(event->modifiers().testFlag(Qt::ControlModifier));
    if (event->isAccepted())
        zoom(std::pow(1.5, event->angleDelta().y() / 120.0), event->position().x() / width());
}

void TimelineView::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoom(2, 0.5); break;
    case Qt::Key_Minus: zoom(0.5, 0.5); break;
    case Qt::Key_Left: pan(-0.2); break;
    case Qt::Key_Right: pan(0.2); break;
    default: QWidget::keyPressEvent(event);
    }
}

void TimelineView::mousePressEvent(QMouseEvent* event) {
    dragX_ = event->position().x();
    const Span* span = spanAt(event->position());
    if (!span || span->launch == 0 || !choose_) return;
    chosen_ = span;
    choose_(*span);
    update();
}

void TimelineView::mouseMoveEvent(QMouseEvent* event) {
    pan((std::exchange(dragX_, event->position().x()) - event->position().x()) / width());
}

}  // namespace clscope::ui
