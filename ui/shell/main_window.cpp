#include "ui/shell/main_window.h"

#include <QDropEvent>
#include <QMimeData>
#include <QPainter>
#include <QSettings>
#include <QSvgRenderer>

#include "resources/embedded.h"
#include "ui/shell/device_chips.h"
#include "ui/shell/sidebar.h"
#include "ui/shell/status_bar.h"
#include "ui/widgets/messages.h"
#include "ui/workspace/sharing.h"

namespace clscope::ui {
namespace {

QPixmap appIcon() {
    QPixmap icon(128, 128);
    icon.fill(Qt::transparent);
    QPainter painter(&icon);
    QSvgRenderer(QByteArray::fromStdString(std::string(icons::clscope))).render(&painter);
    return icon;
}

}  // namespace

MainWindow::MainWindow(Workspace& workspace) : workspace_(workspace) {
    setWindowIcon(appIcon());
    setWindowTitle("clscope");
    setAcceptDrops(true);
    for (const PageKind& kind : pageTable())
        stack_->addWidget(pages_.emplace_back(kind.make(workspace, kind)));
    createFileMenu();
    createRunMenu();
    createViewMenu();
    createBody();
    setStatusBar(new StatusBar(workspace, cancel_));
    resize(1200, 780);
    restoreGeometry(QSettings().value("geometry").toByteArray());

    connect(&workspace, &Workspace::failed, this, [this](const std::string& why) { showError(this, why); });
    connect(&workspace, &Workspace::pageChanged, this, [this] { stack_->setCurrentWidget(&page()); });
    connect(&workspace, &Workspace::sourcesChanged, this, [this] {
        const bool local = workspace_.current() == workspace_.sources().front();
        setWindowTitle(local ? "clscope" : shown(workspace_.current()->name) + " – clscope");
    });
    workspace.showPage(pageTable().front().id);
}

void MainWindow::createBody() {
    QPushButton* runAll = buttonFor(runAll_);
    runAll->setObjectName("primary");
    auto* exports = new QPushButton("Export ▾");
    exports->setAccessibleName("Export");
    exports->setAutoDefault(true);
    exports->setMenu(exports_);
    QBoxLayout* top = row(nullptr, medium);
    top->setContentsMargins(margin, medium + small, margin, 0);
    top->addWidget(new DeviceChips(workspace_), 1);
    for (QPushButton* each : {runAll, exports, buttonFor(screenshot_)}) top->addWidget(each);

    QBoxLayout* right = column(nullptr, 0);
    right->addLayout(top);
    right->addWidget(stack_, 1);
    QBoxLayout* whole = row(new QWidget, 0);
    whole->addWidget(new Sidebar(workspace_, pages_, closeSource_, openers_));
    whole->addLayout(right, 1);
    setCentralWidget(whole->parentWidget());
}

Page& MainWindow::page() const {
    const auto found =
        std::ranges::find_if(pages_, [&](const Page* each) { return each->kind().id == workspace_.page(); });
    return found == pages_.end() ? *pages_.front() : **found;
}

present::Table MainWindow::shareable(present::Table table) const {
    return Sharing(workspace_).table(std::move(table));
}

bool MainWindow::focusNextPrevChild(bool next) {
    tabInReadingOrder(this);
    return QMainWindow::focusNextPrevChild(next);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    workspace_.interrupt();
    QSettings().setValue("geometry", saveGeometry());
    QMainWindow::closeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    // Never a move, after which the other program would delete what it gave.
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(event->mimeData()->hasUrls() || event->mimeData()->hasText());
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    openOffered(event->mimeData());
}

void MainWindow::openOffered(const QMimeData* offered) {
    Strings paths;
    for (const QUrl& url : offered ? offered->urls() : QList<QUrl>()) {
        if (url.isLocalFile()) paths.push_back(url.toLocalFile().toStdString());
    }
    if (!paths.empty()) {
        workspace_.tell(workspace_.open(paths));
        return;
    }
    const Result<> pasted = workspace_.paste(offered ? offered->text().toStdString() : "");
    workspace_.tell(pasted);
    if (pasted && !page().kind().suitsListings) workspace_.showPage(pageTable().front().id);
}

}  // namespace clscope::ui
