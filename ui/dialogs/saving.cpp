#include "ui/dialogs/saving.h"

#include <QFileDialog>

#include "core/files/bundles.h"
#include "core/files/outputs.h"
#include "core/formats/export/run_file.h"
#include "core/model/json/run_fields.h"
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

QString suffixOf(exporting::Form form) {
    return std::array{"json", "html", "md", "csv"}.at(static_cast<std::size_t>(form));
}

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
    save(parent, workspace,
         {.title = "Save the Report",
          .suggested = "clscope-report." + suffixOf(form),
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

void saveScenario(QWidget* parent, Workspace& workspace) {
    Lab& lab = workspace.lab();
    const Result<Strings> lost = lab.lostBySaving();
    if (!lost) {
        workspace.tell(failure(lost.error()));
        return;
    }
    if (!lost->empty() &&
        !confirm(parent->window(), formatText("The scenario will be saved without {}.", listed(*lost)),
                 "Save it anyway"))
        return;
    const QFileInfo opened(QString::fromStdString(lab.draft().path));
    const QString kernel = QString::fromStdString(lab.signature().kernel);
    QString suggested = opened.dir().filePath((kernel.isEmpty() ? "scenario" : kernel) + ".toml");
    if (lab.draft().outline.rewritable) suggested = opened.filePath();
    save(parent, workspace,
         {.title = "Save a Scenario",
          .suggested = suggested,
          .content = files::Content::Scenario,
          .write = [&](const std::string& path, bool /*forced*/) { return lab.save(path); }});
}

void saveRunResult(QWidget* parent, Workspace& workspace, exporting::Form form) {
    const Lab::Results& results = workspace.lab().results();
    if (!results.run) return;
    const Sharing sharing(workspace);
    const std::string text =
        exporting::render(sharing.value(*results.run), sharing.report(results.machine), form);
    save(parent, workspace,
         {.title = "Save the Result",
          .suggested = "clscope-run." + suffixOf(form),
          .write = [&](const std::string& path, bool /*forced*/) { return os::writeFile(path, text); }});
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
