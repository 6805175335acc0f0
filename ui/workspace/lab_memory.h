#pragma once

#include <QTimer>

#include "ui/workspace/workspace.h"

namespace clscope::ui {

/// While it lives, the lab's text and form are kept in the user's data folder, and it gives them back at
/// the next start.
class LabMemory : public QObject {
public:
    explicit LabMemory(Workspace& workspace);
    Q_DISABLE_COPY_MOVE(LabMemory)
    ~LabMemory() override;

private:
    Result<> recall();
    void write();

    Workspace& workspace_;
    std::string path_;
    /// Runs from an edit until that is written.
    QTimer pending_;
    bool hasComplained_ = false;
};

}  // namespace clscope::ui
