#pragma once

#include <QAction>
#include <QPushButton>
#include <functional>

namespace clscope::ui {

/// `text` is in title case, as a menu has it.
QAction* action(QObject* owner, const QString& text, const QKeySequence& keys,
                const std::function<void()>& act);
/// A button that follows an action's state, with its text in sentence case.
QPushButton* buttonFor(QAction* action);

}  // namespace clscope::ui
