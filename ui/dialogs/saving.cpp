#include "ui/dialogs/saving.h"

#include <QFileDialog>

#include "core/files/bundles.h"
#include "core/files/outputs.h"
#include "core/os/files.h"
#include "ui/dialogs/screenshot.h"
#include "ui/widgets/messages.h"
#include "ui/workspace/sharing.h"

namespace clscope::ui {
namespace {

struct Saving {
    QString title;
    /// Its suffix is added to a name that has none.
    QString suggested;
    files::Content content = files::Content::Other;
    /// `forced` says that the user has overruled a refusal.
    std::function<Result<>(const std::string& path, bool forced)> write;
};

void save(QWidget* parent, Workspace& workspace, const Saving& saving) {
    const QString suffix = QFileInfo(saving.suggested).suffix();
    QFileDialog dialog(parent->window(), saving.title, saving.suggested,
                       QString("%1 files (*.%2)").arg(suffix.toUpper(), suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    if (dialog.exec() != QDialog::Accepted || dialog.selectedFiles().empty()) return;
    const std::string path = dialog.selectedFiles().front().toStdString();

    // The dialog's own question is asked of any file that exists, and is agreed to out of habit.
    const Result<> harmless = files::checkHarmless({{path, saving.content}}, workspace.inputs());
    if (!harmless && !confirm(parent->window(), harmless.error(), "Replace it anyway")) return;
    workspace.tell(saving.write(path, !harmless), "Saved " + path);
}

}  // namespace

void saveReport(QWidget* parent, Workspace& workspace, exporting::Form form) {
    const QString suffix = std::array{"json", "html", "md", "csv"}.at(static_cast<std::size_t>(form));
    save(parent, workspace,
         {.title = "Save the Report",
          .suggested = "clscope-report." + suffix,
          .content = files::Content::Report,
          .write = [&](const std::string& path, bool /*forced*/) {
              return os::writeFile(path, exporting::render(Sharing(workspace).current(), form));
          }});
}

void saveScreenshot(QWidget* parent, Workspace& workspace, const Result<QImage>& screenshot) {
    const Result<std::string> png = screenshot.and_then(asPng);
    if (!png) {
        workspace.tell(failure(png.error()));
        return;
    }
    save(parent, workspace,
         {.title = "Save a Screenshot",
          .suggested = QString::fromStdString("clscope-" + workspace.page() + ".png"),
          .write = [&](const std::string& path, bool /*forced*/) { return os::writeFile(path, *png); }});
}

void saveBundle(QWidget* parent, Workspace& workspace, const std::vector<NamedFile>& parts) {
    save(parent, workspace,
         {.title = "Save a Bug Report",
          .suggested = "clscope-bug-report.zip",
          .content = files::Content::Bundle,
          .write = [&](const std::string& path, bool forced) {
              return files::writeBundle(parts, path, forced).map([&](const Strings& kept) {
                  if (!kept.empty()) showError(parent->window(), join(kept, "\n"));
              });
          }});
}

void saveProgram(QWidget* parent, Workspace& workspace, const QString& suggested,
                 const std::function<std::string(const std::string&)>& program) {
    save(parent, workspace,
         {.title = "Save a Reproducer",
          .suggested = suggested,
          .write = [&](const std::string& path, bool /*forced*/) {
              return os::writeFile(path, program(fileName(path)));
          }});
}

}  // namespace clscope::ui
