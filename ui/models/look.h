#pragma once

#include <QColor>
#include <QFontMetrics>
#include <QPixmap>
#include <QString>

#include "core/present/document.h"

// The colours of the current theme, and the ways in which core's text reaches Qt.

namespace clscope::ui {

/// The one spacing scale.
inline constexpr int small = 4;
inline constexpr int medium = 8;
inline constexpr int large = 16;
inline constexpr int margin = 24;

struct Colours {
    QColor page, panel, line, sunken, text, muted, accent, selection, good, warn, bad;
};

/// Whether the palette in use is a dark one.
bool isDark();
Colours coloursFor(bool dark);
/// Of the application's palette.
Colours colours();
QColor toneColour(present::Tone tone);
QColor deviceColour(const present::Column& device);
/// Ten pixels wide, in the middle of a square of `side`.
QPixmap deviceDot(const present::Column& device, int side = 10);
/// A device's label made to fit. Its platform gives way first, since that seldom tells it from its
/// neighbours.
QString elidedName(const QFontMetrics& metrics, QString name, int width);

/// With control characters spelt out. The widget that shows it must still be set to plain text.
QString shown(std::string_view text);
/// A tooltip guesses whether it holds markup, so plain text is given to it as escaped markup.
QString tooltip(std::string_view text);

}  // namespace clscope::ui
