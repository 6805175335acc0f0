#pragma once

#include <QProgressBar>
#include <QStatusBar>

#include "ui/widgets/parts.h"
#include "ui/workspace/workspace.h"

namespace clscope::ui {

/// How far the job has come; or else what was last done, or where the report is from.
class StatusBar : public QStatusBar {
public:
    StatusBar(const Workspace& workspace, QAction* cancel);

private:
    void showProgress(const jobs::Progress& progress);

    QLabel* status_ = fixedLabel({});
    QLabel* count_ = fixedLabel({});
    QProgressBar* progress_ = new QProgressBar;
};

}  // namespace clscope::ui
