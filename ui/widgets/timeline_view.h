#pragma once

#include <QWidget>

#include "core/present/document.h"

namespace clscope::ui {

/// Lanes of spans over time. It zooms and pans, by mouse or by keyboard.
class TimelineView : public QWidget {
public:
    /// `choose` may be empty.
    TimelineView(present::Timeline timeline, std::function<void(const Span&)> choose);

    /// Where a span is drawn now.
    [[nodiscard]] QRectF boxOf(const Span& span) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] int laneHeight() const;
    [[nodiscard]] const Span* spanAt(QPointF point) const;
    /// `anchor` is the place from 0 to 1 that stays where it is.
    void zoom(double factor, double anchor);
    void pan(double share);
    void paintAxis(QPainter& painter, int bottom) const;

    present::Timeline timeline_;
    std::function<void(const Span&)> choose_;
    const Span* chosen_ = nullptr;
    /// The stretch of time that is shown.
    double from_ = 0;
    double length_ = timeline_.seconds;
    double dragX_ = 0;
};

}  // namespace clscope::ui
