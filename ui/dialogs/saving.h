#pragma once

#include <QImage>
#include <QWidget>

#include "core/base/named_file.h"
#include "core/formats/export/report_file.h"
#include "ui/workspace/workspace.h"

// Each of these asks where to save, keeps to the rule of core/files/outputs.h unless the user overrules it,
// and tells the workspace how it went.

namespace clscope::ui {

/// The current report, as others may see it.
void saveReport(QWidget* parent, Workspace& workspace, exporting::Form form);
void saveScreenshot(QWidget* parent, Workspace& workspace, const Result<QImage>& screenshot);
void saveBundle(QWidget* parent, Workspace& workspace, const std::vector<NamedFile>& parts);
/// Asks first if the file would lack something that the lab has.
void saveScenario(QWidget* parent, Workspace& workspace);
/// The lab's last run, as others may see it.
void saveRunResult(QWidget* parent, Workspace& workspace, exporting::Form form);
/// `program` is given the file's name.
void saveProgram(QWidget* parent, Workspace& workspace, const QString& suggested,
                 const std::function<std::string(const std::string&)>& program);

}  // namespace clscope::ui
