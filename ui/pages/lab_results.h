#pragma once

#include "ui/blocks/document_view.h"
#include "ui/workspace/workspace.h"

namespace clscope::ui {

/// What stands under the lab's editor: a panel for each device after a build, or a run's document.
class LabResults : public QWidget {
public:
    struct Actions {
        std::function<void(const present::SourceLine&)> showLine;
        std::function<void()> saveBugReport;
    };

    LabResults(Workspace& workspace, Actions actions);

private:
    void showResults();
    void showRun(const KernelRun& run);
    QWidget* buildPanel(const DeviceBuild& build, const present::Column& device);
    QWidget* logList(const DeviceBuild& build);
    QWidget* evidencePanel(const DeviceRun& run);
    QPushButton* saveButton();
    void saveReproducer(const DeviceBuild& build);
    void saveReproducer(std::size_t device);

    Workspace& workspace_;
    Lab& lab_;
    Actions actions_;
    QBoxLayout* builds_ = row(new QWidget, medium);
    QBoxLayout* evidence_ = column(nullptr, medium);
    DocumentView* run_;
    QPushButton* save_ = saveButton();
};

}  // namespace clscope::ui
