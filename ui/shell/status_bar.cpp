#include "ui/shell/status_bar.h"

#include "core/present/overview.h"
#include "ui/widgets/actions.h"

namespace clscope::ui {

StatusBar::StatusBar(const Workspace& workspace, QAction* cancel) {
    QPushButton* stop = buttonFor(cancel);
    progress_->setTextVisible(false);
    progress_->setFixedWidth(180);
    progress_->setAccessibleName("Progress");
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    status_->setMinimumHeight(stop->sizeHint().height() + small);
    for (QLabel* each : {status_, count_}) each->setAlignment(Qt::AlignVCenter);
    count_->setContentsMargins(0, 0, small, 0);
    setSizeGripEnabled(false);
    setContentsMargins(large, 0, large, 0);
    addWidget(status_, 1);
    for (QWidget* each : std::initializer_list<QWidget*>{count_, progress_, stop}) {
        addPermanentWidget(each);
        each->setVisible(cancel->isEnabled());
        connect(cancel, &QAction::enabledChanged, each, &QWidget::setVisible);
    }

    const auto rest = [this, &workspace] {
        if (!workspace.busy())
            setLabel(status_, {present::provenance(workspace.report()), present::Tone::Muted});
    };
    connect(&workspace, &Workspace::reportChanged, this, rest);
    connect(&workspace, &Workspace::busyChanged, this, rest);
    connect(&workspace, &Workspace::progressed, this, &StatusBar::showProgress);
    connect(&workspace, &Workspace::succeeded, this,
            [this](const std::string& what) { setLabel(status_, {what}); });
}

void StatusBar::showProgress(const jobs::Progress& progress) {
    setLabel(status_, {progress.activity});
    setLabel(count_, {progress.total > 0 ? formatText("{} of {}", progress.done, progress.total) : "",
                      present::Tone::Muted});
    progress_->setRange(0, static_cast<int>(progress.total));
    progress_->setValue(static_cast<int>(progress.done));
}

}  // namespace clscope::ui
