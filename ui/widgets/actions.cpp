#include "ui/widgets/actions.h"

#include "ui/widgets/parts.h"

namespace clscope::ui {

QAction* action(QObject* owner, const QString& text, const QKeySequence& keys,
                const std::function<void()>& act) {
    auto* made = new QAction(text, owner);
    made->setShortcut(keys);
    QObject::connect(made, &QAction::triggered, owner, act);
    return made;
}

QPushButton* buttonFor(QAction* action) {
    const QString plain = action->iconText();
    QPushButton* made =
        button(plain.left(1) + plain.mid(1).toLower().replace("ssh", "SSH"), [action] { action->trigger(); });
    made->setEnabled(action->isEnabled());
    QObject::connect(action, &QAction::enabledChanged, made, &QWidget::setEnabled);
    return made;
}

}  // namespace clscope::ui
