#include <QClipboard>
#include <QFile>
#include <QGuiApplication>
#include <QStandardPaths>

#include "core/analysis/kernel_text.h"
#include "core/analysis/privacy.h"
#include "core/export/bundle.h"
#include "core/os/files.h"
#include "ui/shell/dialogs.h"
#include "ui/shell/main_window.h"
#include "ui/shell/screenshot.h"

namespace clscope::ui {

std::string MainWindow::interruptedRunPath() {
    return QFile::encodeName(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation))
               .toStdString() +
           "/interrupted-run.json";
}

Report MainWindow::published() const {
    return narrowed(actions_.identify->isChecked() ? report_ : analysis::anonymised(report_));
}

void MainWindow::tell(const Result<>& outcome, const std::string& success) {
    if (!outcome) showError(this, outcome.error());
    if (outcome && !success.empty()) setLabel(status_, {success});
}

void MainWindow::save(const QString& title, const QString& suggested,
                      const std::function<Result<>(const std::string&)>& write) {
    if (const std::string path = askWhereToSave(this, title, suggested); !path.empty())
        tell(write(path), "Saved " + path);
}

void MainWindow::saveAs(exporting::Form form, const QString& suffix) {
    save("Save the Report", "clscope-report." + suffix,
         [&](const std::string& path) { return os::writeFile(path, exporting::render(published(), form)); });
}

Result<> MainWindow::saveScreenshot(const std::string& path) const {
    return screenshotOf(page(), published()).and_then(asPng).and_then([&](const std::string& png) {
        return os::writeFile(path, png);
    });
}

void MainWindow::copyScreenshot() {
    tell(screenshotOf(page(), published()).map([](const QImage& image) {
        QGuiApplication::clipboard()->setImage(image);
    }),
         "The screenshot is on the clipboard.");
}

void MainWindow::saveBugReport() {
    const Report shared = published();
    auto files = exporting::bundleFiles(shared);
    if (const auto png = screenshotOf(page(), shared).and_then(asPng))
        files.push_back({.name = "screenshot.png", .contents = *png});
    if (!confirmBundle(this, files, actions_.identify->isChecked())) return;
    save("Save a Bug Report", "clscope-bug-report.zip",
         [&](const std::string& path) { return exporting::writeBundle(files, path); });
}

void MainWindow::saveReproducer(const Report& builtOn, const DeviceBuild& build, const KernelSource& source) {
    save("Save a Reproducer", "build-failure.c", [&](const std::string& path) {
        return os::writeFile(path, exporting::buildReproducer(builtOn, build, source, fileName(path)));
    });
}

void MainWindow::openKernel() {
    const std::string path = askWhatToOpen(this, "Open a Kernel", "OpenCL kernels (*.cl *.clcpp)");
    if (path.empty()) return;
    const auto text = os::readFile(path).and_then([&](const std::string& bytes) {
        return analysis::kernelText(bytes).map_error(
            [&](const std::string& why) { return formatText("Cannot open {}: {}.", path, why); });
    });
    tell(text.map([this](const std::string& source) {
        showPage("lab");
        lab_->setText(source);
    }),
         "");
}

}  // namespace clscope::ui
