#pragma once

#include <QBoxLayout>
#include <QDialog>

#include "core/host/remote/destination.h"
#include "core/model/report.h"

namespace clscope::ui {

/// Gives a dialog its title, and the usual size and margins.
QBoxLayout* layOut(QDialog& dialog, const QString& title);

/// Empty when the user cancels.
Strings askWhatToOpen(QWidget* parent, const QString& title, const QString& filters, bool several);

/// Nothing when the user cancels. The answer is remembered for the next time.
std::optional<remote::Destination> askForDestination(QWidget* parent);

/// Explains the error code that the user types, with the report's limits.
void explainErrors(QWidget* parent, const Report& report);

void showAbout(QWidget* parent);

}  // namespace clscope::ui
