#pragma once

#include <QWidget>

#include "core/export/reproducer.h"

namespace clscope::ui {

/// Does not wait for an answer, and shows `why` as plain text.
void showError(QWidget* parent, const std::string& why);

/// Empty when the user cancels. The suffix of `suggested` is added to a name that has none.
std::string askWhereToSave(QWidget* parent, const QString& title, const QString& suggested);
std::string askWhatToOpen(QWidget* parent, const QString& title, const QString& filter);

/// Shows what a bug report holds, file by file, and asks whether to save it.
bool confirmBundle(QWidget* parent, const std::vector<NamedFile>& files, bool identifies);

/// Explains the error code that the user types, with the report's limits.
void explainErrors(QWidget* parent, const Report& report);

}  // namespace clscope::ui
