#include <QActionGroup>
#include <QClipboard>
#include <QGuiApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>

#include "ui/shell/dialogs.h"
#include "ui/shell/main_window.h"
#include "ui/widgets/theme.h"

namespace clscope::ui {

using exporting::Form;

QAction* MainWindow::add(QMenu* menu, const QString& text, const QKeySequence& keys,
                         const std::function<void()>& act) {
    QAction* action = menu->addAction(text);
    action->setShortcut(keys);
    // On a button, the text is in sentence case.
    const QString plain = action->iconText();
    action->setIconText(plain.left(1) + plain.mid(1).toLower().replace("ssh", "SSH"));
    connect(action, &QAction::triggered, this, act);
    return action;
}

void MainWindow::createFileMenu() {
    QMenu* file = menuBar()->addMenu("&File");
    actions_.open = add(file, "&Open Report…", QKeySequence::Open, [this] {
        tell(open(askWhatToOpen(this, "Open Reports or Listings",
                                "All files (*);;Reports and bundles (*.json *.html *.zip)", true)),
             "");
    });
    actions_.paste = add(file, "&Paste a Listing", QKeySequence::Paste,
                         [this] { tell(openDropped(QGuiApplication::clipboard()->mimeData()), ""); });
    actions_.ssh = add(file, "Explore over SS&H…", QKeySequence("Ctrl+Shift+H"), [this] {
        if (const auto destination = askForDestination(this)) exploreOverSsh(*destination);
    });
    actions_.close = add(file, "&Close Report", QKeySequence("Ctrl+W"), [this] { closeSource(); });
    file->addSeparator();
    actions_.openKernel = add(file, "Open &Kernel…", QKeySequence("Ctrl+Shift+O"), [this] { openKernel(); });
    QAction* saveJson =
        add(file, "&Save Report as JSON…", QKeySequence::Save, [this] { saveAs(Form::Json, "json"); });

    QMenu* exports = actions_.exports = file->addMenu("&Export");
    add(exports, "&HTML Report…", QKeySequence("Ctrl+E"), [this] { saveAs(Form::Html, "html"); });
    exports->addAction(saveJson);
    add(exports, "&Markdown…", {}, [this] { saveAs(Form::Markdown, "md"); });
    add(exports, "&CSV…", {}, [this] { saveAs(Form::Csv, "csv"); });
    exports->addSeparator();
    actions_.screenshot = add(exports, "Scree&nshot…", QKeySequence("Ctrl+P"), [this] {
        save("Save a Screenshot", "clscope-" + page().objectName() + ".png",
             [this](const std::string& path) { return saveScreenshot(path); });
    });
    add(exports, "Co&py Screenshot", QKeySequence("Ctrl+Shift+P"), [this] { copyScreenshot(); });
    actions_.bugReport = add(exports, "Save a &Bug Report…", QKeySequence("Ctrl+Shift+B"),
                             [this] { saveBugReport(std::nullopt); });
    exports->addSeparator();
    actions_.identify = exports->addAction("Include User Name, Host Name and &UUIDs");
    actions_.identify->setCheckable(true);

    file->addSeparator();
    add(file, "&Quit", QKeySequence("Ctrl+Q"), [this] { close(); });
}

void MainWindow::createActions() {
    createFileMenu();
    QMenu* menu = menuBar()->addMenu("&Run");
    actions_.runAll = add(menu, "Run &All", QKeySequence("Ctrl+R"), [this] { run(Work::All); });
    actions_.runChecks = add(menu, "Run &Checks", QKeySequence("Ctrl+K"), [this] { run(Work::Checks); });
    actions_.runBenchmarks =
        add(menu, "Run &Benchmarks", QKeySequence("Ctrl+M"), [this] { run(Work::Benchmarks); });
    actions_.build = add(menu, "Build &Kernel", QKeySequence("Ctrl+B"), [this] { buildKernel(); });
    actions_.cancel = add(menu, "Ca&ncel", QKeySequence::Cancel, [this] { runner_.cancel(); });
    menu->addSeparator();
    add(menu, "&Explore Again", QKeySequence("F5"), [this] { explore(); });
    actions_.whatChanged = add(menu, "&What Did the Driver Update Change?", QKeySequence("Ctrl+D"),
                               [this] { showWhatChanged(); });
    actions_.explain = add(menu, "E&xplain an Error Code…", QKeySequence("Ctrl+I"),
                           [this] { explainErrors(this, narrowed(report())); });
}

void MainWindow::createViewMenu() {
    QMenu* view = menuBar()->addMenu("&View");
    for (int index = 0; index < sidebar_->count(); ++index) {
        add(view, sidebar_->item(index)->text(), QKeySequence(QString("Ctrl+%1").arg(index + 1)),
            [this, index] {
                sidebar_->setCurrentRow(index);
                page().takeFocus();
            });
    }
    view->addSeparator();
    add(view, "&Find a Property", QKeySequence::Find, [this] {
        showPage("capabilities");
        capabilities_->startSearch();
    });
    actions_.beside = add(view, "Other Reports &Beside This One", {}, [this] { refresh(); });
    actions_.beside->setCheckable(true);
    actions_.beside->setChecked(true);
    view->addSeparator();
    auto* themes = new QActionGroup(this);
    for (const auto& [text, theme] :
         {std::pair{"&System Theme", Theme::System}, {"&Light", Theme::Light}, {"&Dark", Theme::Dark}}) {
        QAction* action = themes->addAction(add(view, text, {}, [chosen = theme] {
            QSettings().setValue("theme", static_cast<int>(chosen));
            applyTheme(chosen);
        }));
        action->setCheckable(true);
        action->setChecked(QSettings().value("theme").toInt() == static_cast<int>(theme));
    }
    add(menuBar()->addMenu("&Help"), "&About clscope", {}, [this] {
        QMessageBox::about(
            this, "About clscope",
            shown(formatText(
                "clscope {} shows what OpenCL devices really do.\n\nIts source is under the MIT licence. "
                "This program uses Qt Charts, and so is under GPL-3.0.",
                toolVersion())));
    });
}

}  // namespace clscope::ui
