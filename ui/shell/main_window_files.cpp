#include <QClipboard>
#include <QDropEvent>
#include <QGuiApplication>
#include <QMimeData>

#include "core/analysis/devices/choose_devices.h"
#include "core/analysis/kernels/kernel_text.h"
#include "core/files/bundles.h"
#include "core/files/inputs.h"
#include "core/formats/export/bundle.h"
#include "core/formats/import/open.h"
#include "core/formats/privacy/privacy.h"
#include "core/os/files.h"
#include "core/present/cells.h"
#include "ui/shell/bundle_dialog.h"
#include "ui/shell/dialogs.h"
#include "ui/shell/main_window.h"
#include "ui/shell/screenshot.h"
#include "ui/widgets/messages.h"

namespace clscope::ui {

Result<> MainWindow::open(const Strings& paths) {
    constexpr std::size_t mostErrors = 5;
    Strings errors;
    std::shared_ptr<Source> first;
    for (const std::string& path : paths) {
        auto opened = files::openReport(path);
        if (!opened) {
            errors.push_back(opened.error());
            continue;
        }
        const std::string name = fileName(path.ends_with('/') ? os::parentFolder(path) : path);
        const auto added =
            sources_->add({.name = path == "-" ? "Standard input" : name, .report = std::move(*opened)});
        if (!first) first = added;
    }
    if (first) sources_->choose(first);
    showSource();
    if (errors.empty()) return {};
    if (const std::size_t count = errors.size(); count > mostErrors) {
        errors.resize(mostErrors);
        errors.push_back(formatText("The same goes for {}.", counted(count - mostErrors, "more file")));
    }
    return failure(join(errors, "\n"));
}

void MainWindow::adopt(const std::string& name, Report report) {
    sources_->choose(sources_->add({.name = name, .report = std::move(report)}));
    showSource();
}

Result<> MainWindow::openDropped(const QMimeData* offered) {
    Strings paths;
    for (const QUrl& url : offered ? offered->urls() : QList<QUrl>()) {
        if (url.isLocalFile()) paths.push_back(url.toLocalFile().toStdString());
    }
    if (!paths.empty()) return open(paths);
    if (!offered || !offered->hasText())
        return failure("There is no text to open. Copy a listing first, such as what clinfo prints.");
    return importing::parseReport(offered->text().toStdString())
        .map([this](Report pasted) {
            adopt("Paste", std::move(pasted));
            // The other pages would have little or nothing to say about it.
            if (&page() != capabilities_ && &page() != compare_) showPage("overview");
        })
        .map_error(
            [](const std::string& why) { return formatText("Cannot open the pasted text: {}.", why); });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    // Never a move, after which the other program would delete what it gave.
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(event->mimeData()->hasUrls() || event->mimeData()->hasText());
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    tell(openDropped(event->mimeData()), "");
}

void MainWindow::closeSource() {
    const auto closing = sources_->current();
    if (job_.source == closing) interrupt();
    sources_->remove(closing);
    emit sources_->moved();
}

Report MainWindow::shareable(const Report& report) const {
    return actions_.identify->isChecked() ? report : analysis::anonymised(report);
}

Result<QImage> MainWindow::screenshot() const {
    return screenshotOf(page(), withOthers(published(), true));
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
    return screenshot().and_then(asPng).and_then(
        [&](const std::string& png) { return os::writeFile(path, png); });
}

void MainWindow::copyScreenshot() {
    tell(screenshot().map([](const QImage& image) { QGuiApplication::clipboard()->setImage(image); }),
         "The screenshot is on the clipboard.");
}

void MainWindow::saveBugReport(std::optional<std::size_t> device) {
    const Report shared = published();
    if (!device && &page() == checks_) device = checks_->selectedIn(shared);
    const auto gather = [&](std::optional<std::size_t> only) {
        const Report subject = only ? analysis::keepDevices(shared, {*only}) : shared;
        auto files = exporting::bundleFiles(subject);
        if (const auto png = screenshotOf(page(), subject).and_then(asPng))
            files.push_back({.name = "screenshot.png", .contents = *png});
        return files;
    };
    BundleDialog dialog(this, present::deviceColumns(shared), device, actions_.identify->isChecked(), gather);
    if (dialog.exec() != QDialog::Accepted) return;
    save("Save a Bug Report", "clscope-bug-report.zip", [&](const std::string& path) {
        return files::writeBundle(dialog.files(), path).map([](const Strings& /*kept*/) {});
    });
}

void MainWindow::saveReproducer(const Report& builtOn, const DeviceBuild& build, const KernelSource& source) {
    save("Save a Reproducer", "build-failure.c", [&](const std::string& path) {
        return os::writeFile(path, exporting::buildReproducer(builtOn, build, source, fileName(path)));
    });
}

void MainWindow::openKernel() {
    const Strings chosen =
        askWhatToOpen(this, "Open a Kernel", "OpenCL kernels (*.cl *.clcpp);;All files (*)", false);
    if (chosen.empty()) return;
    const std::string& path = chosen.front();
    const auto text = os::readFile(path).and_then([&](const std::string& bytes) {
        return analysis::kernelText(bytes).map_error(
            [&](const std::string& why) { return formatText("Cannot open {}: {}.", path, why); });
    });
    tell(text.map([this](const std::string& source) {
        showPage("lab");
        lab_->open(source);
    }),
         "");
}

}  // namespace clscope::ui
