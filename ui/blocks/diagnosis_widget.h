#pragma once

#include <QWidget>
#include <functional>

#include "core/present/document.h"

namespace clscope::ui {

/// A notice beside an editor. It has a button for each of its lines, and a click on it goes to the first.
QWidget* diagnosisWidget(const present::Notice& notice,
                         const std::function<void(const present::SourceLine&)>& showLine);

}  // namespace clscope::ui
