#pragma once

#include <QWidget>

#include "core/export/reproducer.h"
#include "core/remote/destination.h"

namespace clscope::ui {

/// Empty when the user cancels. The suffix of `suggested` is added to a name that has none.
std::string askWhereToSave(QWidget* parent, const QString& title, const QString& suggested);
Strings askWhatToOpen(QWidget* parent, const QString& title, const QString& filters, bool several);

/// Nothing when the user cancels. The answer is remembered for the next time.
std::optional<remote::Destination> askForDestination(QWidget* parent);

/// Shows what a bug report holds, file by file, and asks whether to save it.
bool confirmBundle(QWidget* parent, const std::vector<NamedFile>& files, bool identifies);

/// Explains the error code that the user types, with the report's limits.
void explainErrors(QWidget* parent, const Report& report);

}  // namespace clscope::ui
