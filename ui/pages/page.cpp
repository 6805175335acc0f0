#include "ui/pages/page.h"

namespace clscope::ui {

Page::Page(const QString& id, QString name)
    : name_(std::move(name)),
      body_(column(this, medium + small)),
      head_(row(nullptr, medium)),
      title_(label({}, Type::Title)) {
    setObjectName(id);
    setAccessibleName(name_);
    body_->setContentsMargins(margin, medium, margin, medium + small);
    head_->addWidget(title_, 1, Qt::AlignVCenter);
    body_->addLayout(head_);
}

void Page::showReport(const Report& report) {
    fill(report);
    retitle(report);
}

void Page::retitle(const Report& report) {
    setLabel(title_, title(report));
}

void Page::offer(QAction* action) {
    head_->addWidget(buttonFor(action));
}

DocumentPage::DocumentPage(const QString& id, QString name, NoticeActions actions)
    : Page(id, std::move(name)), view_(new DocumentView(std::move(actions))) {
    view_->setContentsMargins(0, 0, small, 0);
    area_->setAccessibleName(this->name());
    body()->addWidget(area_, 1);
}

QPushButton* buttonFor(QAction* action) {
    QPushButton* made = button(action->iconText(), [action] { action->trigger(); });
    made->setEnabled(action->isEnabled());
    QObject::connect(action, &QAction::enabledChanged, made, &QWidget::setEnabled);
    return made;
}

}  // namespace clscope::ui
