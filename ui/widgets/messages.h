#pragma once

#include <QWidget>

// Message boxes that show their text as plain text.

namespace clscope::ui {

/// Does not wait for an answer.
void showError(QWidget* parent, const std::string& why);
/// Asks before something that cannot be undone. `deed` is the button that agrees.
bool confirm(QWidget* parent, const std::string& question, const QString& deed);

}  // namespace clscope::ui
