#include "ui/shell/main_window.h"

#include <QPainter>
#include <QSettings>
#include <QStatusBar>
#include <QSvgRenderer>

#include "core/analysis/choose_devices.h"
#include "core/catalog/tasks.h"
#include "core/import/open.h"
#include "core/os/files.h"
#include "core/present/cells.h"
#include "resources/embedded.h"
#include "ui/pages/benchmarks_page.h"
#include "ui/pages/installation_page.h"
#include "ui/pages/overview_page.h"
#include "ui/shell/dialogs.h"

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

MainWindow::MainWindow(supervisor::Settings settings) : runner_(std::move(settings)) {
    setWindowIcon(appIcon());
    createActions();
    createPages();
    createViewMenu();
    createBody();
    createStatusBar();
    resize(1200, 780);
    restoreGeometry(QSettings().value("geometry").toByteArray());

    connect(&runner_, &Runner::reportChanged, this, &MainWindow::setReport);
    connect(&runner_, &Runner::progressed, this, &MainWindow::showProgress);
    connect(&runner_, &Runner::built, lab_, &LabPage::showBuilds);
    connect(&runner_, &Runner::failed, this,
            [this](const std::string& why) { showError(this, error_ = why); });
    connect(&runner_, &Runner::busyChanged, this, [this] {
        updateActions();
        if (busy()) return;
        runningTasks_ = false;
        setLabel(status_, {present::provenance(report_), present::Tone::Muted});
        emit idle(std::exchange(error_, {}));
    });
    connect(chips_, &DeviceChips::choiceChanged, this, &MainWindow::refresh);
    sidebar_->setCurrentRow(0);
    updateActions();
}

void MainWindow::createPages() {
    const auto showDetails = [this](std::size_t device, const std::string& check) {
        showPage("checks");
        checks_->select(device, check);
    };
    capabilities_ = new CapabilitiesPage;
    checks_ = new ChecksPage(actions_.runChecks, actions_.bugReport);
    lab_ =
        new LabPage(actions_.openKernel, actions_.build, std::bind_front(&MainWindow::saveReproducer, this));
    for (Page* each : std::initializer_list<Page*>{
             new OverviewPage(
                 {.showDetails = showDetails, .saveBugReport = [this] { actions_.bugReport->trigger(); }}),
             capabilities_, checks_, new BenchmarksPage(actions_.runBenchmarks),
             new InstallationPage(actions_.explain), lab_}) {
        pages_->addWidget(each);
        (new QListWidgetItem(each->name(), sidebar_))
            ->setSizeHint({0, fontMetrics().height() + large + small});
    }
    sidebar_->setObjectName("sidebar");
    sidebar_->setAccessibleName("Pages");
    sidebar_->setFixedWidth(fontMetrics().horizontalAdvance("Installation  (10)") + (2 * margin));
    connect(sidebar_, &QListWidget::currentRowChanged, this, [this](int index) {
        pages_->setCurrentIndex(index);
        refresh();
    });
}

void MainWindow::createBody() {
    QPushButton* runAll = buttonFor(actions_.runAll);
    runAll->setObjectName("primary");
    auto* exports = new QPushButton("Export ▾");
    exports->setAccessibleName("Export");
    exports->setMenu(actions_.exports);
    QBoxLayout* top = row(nullptr, medium);
    top->setContentsMargins(margin, medium, margin, 0);
    top->addWidget(chips_, 1);
    for (QPushButton* each : {runAll, exports, buttonFor(actions_.screenshot)}) top->addWidget(each);

    QBoxLayout* right = column(nullptr, 0);
    right->addLayout(top);
    right->addWidget(pages_, 1);
    QBoxLayout* whole = row(new QWidget, 0);
    whole->addWidget(sidebar_);
    whole->addLayout(right, 1);
    setCentralWidget(whole->parentWidget());
}

void MainWindow::createStatusBar() {
    QPushButton* cancel = buttonFor(actions_.cancel);
    progress_->setTextVisible(false);
    progress_->setFixedWidth(180);
    progress_->setAccessibleName("Progress");
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    status_->setMinimumHeight(cancel->sizeHint().height() + small);
    for (QLabel* each : {status_, count_}) each->setAlignment(Qt::AlignVCenter);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->setContentsMargins(large, 0, large, 0);
    statusBar()->addWidget(status_, 1);
    for (QWidget* each : std::initializer_list<QWidget*>{progress_, count_, cancel}) {
        statusBar()->addPermanentWidget(each);
        connect(actions_.cancel, &QAction::enabledChanged, each, &QWidget::setVisible);
    }
}

void MainWindow::explore() {
    runner_.stop();
    live_ = true;
    setWindowTitle("clscope");
    setReport({});
    runner_.explore();
}

Result<> MainWindow::open(const std::string& path) {
    return importing::openReport(path).map([&](const Report& opened) {
        runner_.stop();
        live_ = false;
        setWindowTitle(shown(fileName(path)) + " – clscope");
        setReport(opened);
        setLabel(status_, {"A saved report: " + present::provenance(report_), present::Tone::Muted});
    });
}

void MainWindow::run(Work work) {
    if (!live_ || busy()) return;
    const catalog::TaskIds all = catalog::allTasks();
    runningTasks_ = true;
    runner_.run(report_, {.devices = chips_->chosen(),
                          .checks = work == Work::Benchmarks ? Strings{} : all.checks,
                          .benchmarks = work == Work::Checks ? Strings{} : all.benchmarks});
}

void MainWindow::showPage(const QString& id) {
    sidebar_->setCurrentRow(std::max(0, pages_->indexOf(pages_->findChild<QWidget*>(id))));
}

Page& MainWindow::page() const {
    return dynamic_cast<Page&>(*pages_->currentWidget());
}

Report MainWindow::narrowed(Report report) const {
    return chips_->allChosen() ? report : analysis::keepDevices(std::move(report), chips_->chosen());
}

void MainWindow::setReport(const Report& report) {
    report_ = report;
    chips_->setDevices(present::deviceColumns(report_));
    refresh();
    updateActions();
}

void MainWindow::refresh() {
    const Report visible = narrowed(report_);
    page().showReport(visible);
    const auto badge = [&](const QString& id, const auto& counts) {
        const auto count = std::ranges::count_if(visible.findings, [&](const Finding& each) {
            return each.severity == Severity::Error && counts(each);
        });
        auto* owner = dynamic_cast<Page*>(pages_->findChild<QWidget*>(id));
        sidebar_->item(pages_->indexOf(owner))
            ->setText(owner->name() + (count > 0 ? QString("  (%1)").arg(count) : ""));
    };
    badge("checks", [](const Finding& each) { return !each.check.empty(); });
    badge("installation", present::concernsInstallation);
}

void MainWindow::showProgress(const supervisor::Progress& progress) {
    setLabel(status_, {progress.activity});
    setLabel(count_, {progress.total > 0 ? formatText("{} of {}", progress.done, progress.total) : "",
                      present::Tone::Muted});
    progress_->setRange(0, static_cast<int>(progress.total));
    progress_->setValue(static_cast<int>(progress.done));
}

void MainWindow::updateActions() {
    for (QAction* each : {actions_.runAll, actions_.runChecks, actions_.runBenchmarks, actions_.build})
        each->setEnabled(live_ && !busy() && !report_.devices.empty());
    actions_.cancel->setEnabled(busy());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    const bool interrupted = runningTasks_;
    runner_.stop();
    // Nobody is left to tell if this fails, and the window must still close.
    if (const std::string path = interruptedRunPath();
        interrupted && os::makeFolders(os::parentFolder(path))) {
        (void)os::writeFile(path, exporting::render(report_, exporting::Form::Json));
    }
    QSettings().setValue("geometry", saveGeometry());
    QMainWindow::closeEvent(event);
}

}  // namespace clscope::ui
