#include "ui/models/look.h"

#include <QGuiApplication>
#include <QPainter>
#include <QPalette>
#include <array>

#include "core/base/foreign_text.h"
#include "core/present/cells.h"

namespace clscope::ui {

bool isDark() {
    return QGuiApplication::palette().color(QPalette::Window).lightness() < 128;
}

Colours coloursFor(bool dark) {
    if (dark)
        return {0x16181d, 0x1f2229, 0x333842, 0x282c35, 0xe6e9ee, 0x9aa3b1,
                0x6ea3ff, 0x28395a, 0x56c98a, 0xf0b35a, 0xff7b80};
    return {0xf5f6f8, 0xffffff, 0xdfe2e8, 0xeef0f4, 0x1c2128, 0x5f6875,
            0x2f6fde, 0xdfeafc, 0x1a7f45, 0xa15c00, 0xc62f35};
}

Colours colours() {
    return coloursFor(isDark());
}

QColor toneColour(present::Tone tone) {
    const Colours all = colours();
    return std::array{all.text, all.muted, all.good, all.accent, all.warn, all.bad}.at(
        static_cast<std::size_t>(tone));
}

QColor deviceColour(const present::Column& device) {
    return {shown(present::deviceColour(device.colour.value_or(0), isDark()))};
}

QPixmap deviceDot(const present::Column& device, int side) {
    QPixmap dot(side * 4, side * 4);
    dot.setDevicePixelRatio(4);
    dot.fill(Qt::transparent);
    QPainter painter(&dot);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(deviceColour(device));
    painter.drawEllipse(QPointF(side, side) / 2, 4.5, 4.5);
    return dot;
}

QString elidedName(const QFontMetrics& metrics, QString name, int width) {
    const auto open = name.lastIndexOf(" (") + 2;
    const auto close = name.lastIndexOf(')');
    if (const int excess = metrics.horizontalAdvance(name) - width; excess > 0 && open > 1 && close > open) {
        const QString platform = name.mid(open, close - open);
        const int room = std::max(metrics.horizontalAdvance(platform) - excess - 1,
                                  metrics.horizontalAdvance(platform.left(1) + "…") + 1);
        name.replace(open, platform.size(), metrics.elidedText(platform, Qt::ElideRight, room));
    }
    return metrics.elidedText(name, Qt::ElideMiddle, width);
}

QString shown(std::string_view text) {
    return QString::fromStdString(printable(text));
}

QString tooltip(std::string_view text) {
    if (trimmed(text).empty()) return {};
    return "<p style='white-space:pre-wrap'>" + shown(shortened(trimmed(text), 2000)).toHtmlEscaped() +
           "</p>";
}

}  // namespace clscope::ui
