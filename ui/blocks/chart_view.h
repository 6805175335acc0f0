#pragma once

#include <QWidget>

#include "core/present/document.h"

namespace clscope::ui {

/// A chart in the current theme, with values on hover. This folder is the only user of Qt Charts.
QWidget* chartView(const present::Chart& chart);

}  // namespace clscope::ui
