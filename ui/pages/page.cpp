#include "ui/pages/page.h"

#include "core/analysis/devices/choose_devices.h"
#include "core/formats/export/bundle.h"
#include "core/present/cells.h"
#include "ui/dialogs/bundle_dialog.h"
#include "ui/dialogs/saving.h"
#include "ui/dialogs/screenshot.h"
#include "ui/workspace/sharing.h"

namespace clscope::ui {

Page::Page(Workspace& workspace, const PageKind& kind)
    : workspace_(workspace),
      kind_(kind),
      body_(column(this, medium + small)),
      head_(row(nullptr, medium)),
      title_(label({}, Type::Title)) {
    setObjectName(kind.id);
    setAccessibleName(kind.name);
    body_->setContentsMargins(margin, medium + small, margin, medium + small);
    // As tall with buttons as without, so that the title stands still from page to page.
    head_->addStrut(fontMetrics().height() + large);
    head_->addWidget(title_, 1, Qt::AlignVCenter);
    body_->addLayout(head_);
    connect(&workspace, &Workspace::pageChanged, this, &Page::refresh);
    connect(&workspace, &Workspace::reportChanged, this, &Page::refresh);
    connect(&workspace, &Workspace::resultsArrived, this, [this] {
        if (isLive()) refresh();
    });
}

void Page::refresh() {
    if (workspace_.page() != kind_.id) return;
    Report report = workspace_.narrowed(workspace_.report());
    workspace_.addOthers(report, std::bind_front(&Page::showsBeside, this), std::identity());
    fill(report);
    retitle(report);
}

void Page::retitle(const Report& report) {
    setLabel(title_, title(report));
}

QAction* Page::command(Menu menu, const QString& text, const QKeySequence& keys,
                       const std::function<void()>& act) {
    return commands_[menu].emplaceBack(action(this, text, keys, act));
}

QAction* Page::jobCommand(const QString& text, const QKeySequence& keys, const std::function<void()>& act) {
    return enabledWhile(command(Menu::Run, text, keys, act), workspace_,
                        [this] { return workspace_.canRun(); });
}

QPushButton* Page::offer(QAction* action) {
    QPushButton* made = buttonFor(action);
    head_->addWidget(made);
    return made;
}

Report Page::reported() const {
    return Sharing(workspace_).current();
}

Report Page::published() const {
    const Sharing sharing(workspace_);
    Report report = sharing.current();
    workspace_.addOthers(report, std::bind_front(&Page::showsBeside, this),
                         [&](const Report& other) { return sharing.report(other); });
    return report;
}

Result<QImage> Page::screenshotOf(const Report& report) const {
    const Sharing sharing(workspace_);
    return drawSheet(sharing.cell(title(report)), sharing.document(document(report)),
                     sharing.cell(footerOf(report)));
}

void Page::saveBugReport(std::optional<std::size_t> device) {
    const Report shared = reported();
    if (!device) device = selectedIn(shared);
    const auto gather = [&](std::optional<std::size_t> only) {
        const Report subject = only ? analysis::keepDevices(shared, {*only}) : shared;
        auto files = exporting::bundleFiles(subject);
        if (const auto png = screenshotOf(subject).and_then(asPng))
            files.push_back({.name = "screenshot.png", .contents = *png});
        return files;
    };
    BundleDialog dialog(this, present::deviceColumns(shared), device, workspace_.identifies(), gather);
    if (dialog.exec() == QDialog::Accepted) saveBundle(this, workspace_, dialog.files());
}

DocumentPage::DocumentPage(Workspace& workspace, const PageKind& kind, NoticeActions actions)
    : Page(workspace, kind), view_(new DocumentView(std::move(actions))) {
    view_->setContentsMargins(0, 0, small, 0);
    area_->setAccessibleName(kind.name);
    body()->addWidget(area_, 1);
}

QAction* enabledWhile(QAction* action, const Workspace& workspace, const std::function<bool()>& holds) {
    const auto update = [action, holds] { action->setEnabled(holds()); };
    QObject::connect(&workspace, &Workspace::reportChanged, action, update);
    QObject::connect(&workspace, &Workspace::busyChanged, action, update);
    update();
    return action;
}

}  // namespace clscope::ui
