#pragma once

#include <QImage>

#include "core/base/result.h"
#include "core/present/document.h"

namespace clscope::ui {

/// Tells a stranger which devices, drivers and system a picture shows.
present::Cell footerOf(const Report& report);
/// A whole document, however much of it a window would show.
Result<QImage> drawSheet(const present::Cell& title, const present::Document& document,
                         const present::Cell& footer);
Result<std::string> asPng(const QImage& image);

}  // namespace clscope::ui
