#include <QActionGroup>
#include <QClipboard>
#include <QGuiApplication>
#include <QMenuBar>
#include <QSettings>

#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/saving.h"
#include "ui/shell/main_window.h"
#include "ui/widgets/theme.h"

namespace clscope::ui {

using exporting::Form;

QAction* MainWindow::add(QMenu* menu, const QString& text, const QKeySequence& keys,
                         const std::function<void()>& act) {
    QAction* made = action(this, text, keys, act);
    menu->addAction(made);
    return made;
}

void MainWindow::addCommands(QMenu* menu, Menu which) const {
    for (const Page* each : pages_) menu->addActions(each->commands(which));
}

void MainWindow::createFileMenu() {
    QMenu* file = menuBar()->addMenu("&File");
    openers_ << add(file, "&Open Report…", QKeySequence::Open, [this] {
        workspace_.tell(
            workspace_.open(askWhatToOpen(this, "Open Reports or Listings",
                                          "All files (*);;Reports and bundles (*.json *.html *.zip)", true)));
    });
    openers_ << add(file, "&Paste a Listing", QKeySequence::Paste,
                    [this] { openOffered(QGuiApplication::clipboard()->mimeData()); });
    openers_ << add(file, "Explore over SS&H…", QKeySequence("Ctrl+Shift+H"), [this] {
        if (const auto destination = askForDestination(this)) workspace_.explore(*destination);
    });
    closeSource_ = add(file, "&Close Report", QKeySequence("Ctrl+W"), [this] { workspace_.closeCurrent(); });
    enabledWhile(closeSource_, workspace_,
                 [this] { return workspace_.current() != workspace_.sources().front(); });
    file->addSeparator();
    addCommands(file, Menu::File);
    file->addSeparator();
    QAction* saveJson = add(file, "&Save Report as JSON…", QKeySequence::Save,
                            [this] { saveReport(this, workspace_, Form::Json); });
    exports_ = file->addMenu("&Export");
    createExportMenu(saveJson);
    file->addSeparator();
    add(file, "&Quit", QKeySequence("Ctrl+Q"), [this] { close(); });
}

void MainWindow::createExportMenu(QAction* saveJson) {
    add(exports_, "&HTML Report…", QKeySequence("Ctrl+E"),
        [this] { saveReport(this, workspace_, Form::Html); });
    exports_->addAction(saveJson);
    add(exports_, "&Markdown…", {}, [this] { saveReport(this, workspace_, Form::Markdown); });
    add(exports_, "&CSV…", {}, [this] { saveReport(this, workspace_, Form::Csv); });
    exports_->addSeparator();
    screenshot_ = add(exports_, "Scree&nshot…", QKeySequence("Ctrl+P"),
                      [this] { saveScreenshot(this, workspace_, page().screenshot()); });
    add(exports_, "Co&py Screenshot", QKeySequence("Ctrl+Shift+P"), [this] {
        const auto copy = [](const QImage& image) { QGuiApplication::clipboard()->setImage(image); };
        workspace_.tell(page().screenshot().map(copy), "The screenshot is on the clipboard.");
    });
    add(exports_, "Save a &Bug Report…", QKeySequence("Ctrl+Shift+B"), [this] { page().saveBugReport(); });
    exports_->addSeparator();
    QAction* identify = exports_->addAction("Include User Name, Host Name and &UUIDs");
    identify->setCheckable(true);
    connect(identify, &QAction::toggled, &workspace_, &Workspace::identify);
}

void MainWindow::createRunMenu() {
    QMenu* run = menuBar()->addMenu("&Run");
    runAll_ = add(run, "Run &All", QKeySequence("Ctrl+R"), [this] { workspace_.run(Work::All); });
    enabledWhile(runAll_, workspace_, [this] { return workspace_.canRun(); });
    addCommands(run, Menu::Run);
    run->addSeparator();
    add(run, "&Explore Again", QKeySequence("F5"), [this] { workspace_.explore(); });
    cancel_ = add(run, "Ca&ncel", QKeySequence::Cancel, [this] { workspace_.cancel(); });
    enabledWhile(cancel_, workspace_, [this] { return workspace_.busy(); });
}

void MainWindow::createViewMenu() {
    QMenu* view = menuBar()->addMenu("&View");
    int number = 0;
    for (Page* each : pages_) {
        add(view, each->kind().name, QKeySequence(QString("Ctrl+%1").arg(++number)), [this, each] {
            workspace_.showPage(each->kind().id);
            each->takeFocus();
        });
    }
    view->addSeparator();
    addCommands(view, Menu::View);
    view->addSeparator();
    QAction* beside = view->addAction("Other Reports &Beside This One");
    beside->setCheckable(true);
    beside->setChecked(true);
    connect(beside, &QAction::toggled, &workspace_, &Workspace::showOthers);
    view->addSeparator();
    auto* themes = new QActionGroup(this);
    for (const auto& [text, theme] :
         {std::pair{"&System Theme", Theme::System}, {"&Light", Theme::Light}, {"&Dark", Theme::Dark}}) {
        QAction* choice = themes->addAction(add(view, text, {}, [chosen = theme] {
            QSettings().setValue("theme", static_cast<int>(chosen));
            applyTheme(chosen);
        }));
        choice->setCheckable(true);
        choice->setChecked(QSettings().value("theme").toInt() == static_cast<int>(theme));
    }
    add(menuBar()->addMenu("&Help"), "&About clscope", {}, [this] { showAbout(this); });
}

}  // namespace clscope::ui
