#include "ui/shell/main_window.h"

#include <QPainter>
#include <QSettings>
#include <QStatusBar>
#include <QSvgRenderer>

#include "core/analysis/compare/side_by_side.h"
#include "core/analysis/devices/choose_devices.h"
#include "core/files/inputs.h"
#include "core/present/cells.h"
#include "resources/embedded.h"
#include "ui/pages/benchmarks_page.h"
#include "ui/pages/installation_page.h"
#include "ui/pages/overview_page.h"
#include "ui/widgets/messages.h"

namespace clscope::ui {
namespace {

/// More than this are a cluster, which has the Compare page.
constexpr std::size_t mostReportsBeside = 8;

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
    setAcceptDrops(true);
    createActions();
    createPages();
    createViewMenu();
    createBody();
    createStatusBar();
    resize(1200, 780);
    restoreGeometry(QSettings().value("geometry").toByteArray());

    connect(&runner_, &Runner::reportChanged, this, &MainWindow::receive);
    connect(&runner_, &Runner::progressed, this, &MainWindow::showProgress);
    connect(&runner_, &Runner::built, lab_, &LabPage::showBuilds);
    connect(&runner_, &Runner::failed, this,
            [this](const std::string& why) { showError(this, job_.error = why); });
    connect(&runner_, &Runner::busyChanged, this, [this] {
        updateActions();
        if (!busy()) finishJob();
    });
    connect(sources_, &SourceList::moved, this, [this] {
        if (!source().filled() && !busy()) explore();
        showSource();
    });
    connect(chips_, &DeviceChips::choiceChanged, this, &MainWindow::refresh);
    sidebar_->setCurrentRow(0);
    showSource();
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
    compare_ = new ComparePage(history_, actions_.whatChanged, [this](const HistoryEntry& entry) {
        tell(files::openReport(entry.path).map([&](Report past) {
            adopt(timeOf(entry), std::move(past));
            showPage("overview");
        }),
             "");
    });
    for (Page* each : std::initializer_list<Page*>{
             new OverviewPage({.showDetails = showDetails,
                               .saveBugReport = [this](std::size_t device) { saveBugReport(device); }}),
             capabilities_, checks_, new BenchmarksPage(actions_.runBenchmarks),
             new InstallationPage(actions_.explain), lab_, compare_}) {
        pages_->addWidget(each);
        (new QListWidgetItem(each->name(), sidebar_))
            ->setSizeHint({0, fontMetrics().height() + large + small});
    }
    sidebar_->setAccessibleName("Pages");
    sidebar_->setFixedHeight((sidebar_->count() * sidebar_->sizeHintForRow(0)) + small);
    connect(sidebar_, &QListWidget::currentRowChanged, this, [this](int index) {
        pages_->setCurrentIndex(index);
        refresh();
    });
}

QWidget* MainWindow::createSidebar() const {
    auto* frame = new QFrame;
    frame->setObjectName("sidebar");
    frame->setFixedWidth(fontMetrics().horizontalAdvance("Explore over SSH…") + (2 * margin));
    QBoxLayout* layout = column(frame, small);
    layout->setContentsMargins(medium, medium, medium, medium);
    QLabel* heading = fixedLabel({"Showing", present::Tone::Muted});
    heading->setContentsMargins(medium, large, 0, 0);
    layout->addWidget(sidebar_);
    layout->addWidget(heading);
    layout->addWidget(sources_, 1);
    sources_->addAction(actions_.close);
    for (QAction* each : {actions_.open, actions_.paste, actions_.ssh}) layout->addWidget(buttonFor(each));
    return frame;
}

void MainWindow::createBody() {
    QPushButton* runAll = buttonFor(actions_.runAll);
    runAll->setObjectName("primary");
    auto* exports = new QPushButton("Export ▾");
    exports->setAccessibleName("Export");
    exports->setAutoDefault(true);
    exports->setMenu(actions_.exports);
    QBoxLayout* top = row(nullptr, medium);
    top->setContentsMargins(margin, medium, margin, 0);
    top->addWidget(chips_, 1);
    for (QPushButton* each : {runAll, exports, buttonFor(actions_.screenshot)}) top->addWidget(each);

    QBoxLayout* right = column(nullptr, 0);
    right->addLayout(top);
    right->addWidget(pages_, 1);
    QBoxLayout* whole = row(new QWidget, 0);
    whole->addWidget(createSidebar());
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

void MainWindow::showPage(const QString& id) {
    sidebar_->setCurrentRow(std::max(0, pages_->indexOf(pages_->findChild<QWidget*>(id))));
}

bool MainWindow::focusNextPrevChild(bool next) {
    tabInReadingOrder(this);
    return QMainWindow::focusNextPrevChild(next);
}

Page& MainWindow::page() const {
    return dynamic_cast<Page&>(*pages_->currentWidget());
}

Report MainWindow::narrowed(Report report) const {
    return chips_->allChosen() ? report : analysis::keepDevices(std::move(report), chips_->chosen());
}

Report MainWindow::withOthers(Report first, bool shared) const {
    if (!actions_.beside->isChecked() || sources_->all().size() > mostReportsBeside) return first;
    for (const auto& other : sources_->all()) {
        std::vector<std::size_t> devices = analysis::allDevices(other->report);
        std::erase_if(devices,
                      [&](std::size_t each) { return !page().showsBeside(other->report.devices[each]); });
        if (other != sources_->current() && !devices.empty())
            compare::addBeside(first, shared ? shareable(other->report) : other->report, other->name,
                               devices);
    }
    return first;
}

void MainWindow::showSource() {
    const bool local = sources_->current() == sources_->all().front();
    setWindowTitle(local ? "clscope" : shown(source().name) + " – clscope");
    if (!busy()) setLabel(status_, {present::provenance(report()), present::Tone::Muted});
    chips_->setDevices(present::deviceColumns(report()));
    lab_->setSource(source());
    compare_->setSources(sources_->all(), sources_->current());
    refresh();
    updateActions();
}

void MainWindow::refresh() {
    const Report visible = narrowed(report());
    page().showReport(withOthers(visible, false));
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

void MainWindow::showProgress(const jobs::Progress& progress) {
    setLabel(status_, {progress.activity});
    setLabel(count_, {progress.total > 0 ? formatText("{} of {}", progress.done, progress.total) : "",
                      present::Tone::Muted});
    progress_->setRange(0, static_cast<int>(progress.total));
    progress_->setValue(static_cast<int>(progress.done));
}

void MainWindow::updateActions() {
    for (QAction* each : {actions_.runAll, actions_.runChecks, actions_.runBenchmarks, actions_.build})
        each->setEnabled(source().live && !busy() && !report().devices.empty());
    actions_.whatChanged->setEnabled(source().live && report().enumerated);
    actions_.close->setEnabled(sources_->current() != sources_->all().front());
    actions_.cancel->setEnabled(busy());
}

}  // namespace clscope::ui
