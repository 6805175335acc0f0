#pragma once

#include <QImage>

#include "core/base/result.h"
#include "ui/pages/page.h"

namespace clscope::ui {

/// The whole page, with a footer that tells a stranger which devices, drivers and system it shows.
Result<QImage> screenshotOf(const Page& page, const Report& report);
Result<std::string> asPng(const QImage& image);

}  // namespace clscope::ui
