#pragma once

#include <QListWidget>
#include <QMainWindow>
#include <QProgressBar>
#include <QStackedWidget>

#include "core/formats/export/report_file.h"
#include "ui/bridge/runner.h"
#include "ui/pages/capabilities_page.h"
#include "ui/pages/checks_page.h"
#include "ui/pages/compare_page.h"
#include "ui/pages/lab_page.h"
#include "ui/shell/device_chips.h"
#include "ui/shell/source_list.h"

class QMimeData;

namespace clscope::ui {

enum class Work : std::uint8_t { Checks, Benchmarks, All };

/// Holds the open reports, and shows the current one on whichever page is open.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(supervisor::Settings settings);

    /// Explores the current machine again, or this one where a file is current.
    void explore();
    void exploreOverSsh(const remote::Destination& destination);
    /// Opens all that can be opened, and shows the first. The error names the others.
    Result<> open(const Strings& paths);
    void run(Work work);
    void showPage(const QString& id);
    Result<> saveScreenshot(const std::string& path) const;

    [[nodiscard]] bool busy() const { return runner_.busy(); }
    [[nodiscard]] bool showsMachine() const { return source().live; }
    [[nodiscard]] const Report& report() const { return source().report; }

signals:
    /// The work has ended. `error` is empty unless it could not be done.
    void idle(const std::string& error);

protected:
    void closeEvent(QCloseEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    // In main_window.cpp: what is shown.
    void createPages();
    [[nodiscard]] QWidget* createSidebar() const;
    void createBody();
    void createStatusBar();
    void showSource();
    void refresh();
    void showProgress(const jobs::Progress& progress);
    void updateActions();
    [[nodiscard]] const Source& source() const { return *sources_->current(); }
    [[nodiscard]] Page& page() const;
    [[nodiscard]] Report narrowed(Report report) const;
    /// `first`, with the devices of other open reports that the page shows beside its own.
    [[nodiscard]] Report withOthers(Report first, bool shared) const;

    // In main_window_work.cpp: what is run, and kept afterwards.
    struct Job {
        /// Where its results go; null for a build.
        std::shared_ptr<Source> source;
        /// "Checks", for the history. Empty for an exploration.
        std::string what;
        std::string error;
        bool interrupted = false;
    };
    void begin(std::shared_ptr<Source> source, std::string what);
    void exploreSource(const std::shared_ptr<Source>& machine);
    void buildKernel();
    void receive(const Report& snapshot);
    void interrupt();
    void finishJob();
    void keepInHistory(const Job& job);
    void showWhatChanged();

    // In main_window_menus.cpp: what can be asked for.
    void createActions();
    void createFileMenu();
    void createViewMenu();
    QAction* add(QMenu* menu, const QString& text, const QKeySequence& keys,
                 const std::function<void()>& act);

    // In main_window_files.cpp: what is read and written.
    Result<> openDropped(const QMimeData* offered);
    void adopt(const std::string& name, Report report);
    void closeSource();
    /// A report as others may see it.
    [[nodiscard]] Report shareable(const Report& report) const;
    [[nodiscard]] Report published() const { return narrowed(shareable(report())); }
    [[nodiscard]] Result<QImage> screenshot() const;
    void tell(const Result<>& outcome, const std::string& success);
    void save(const QString& title, const QString& suggested,
              const std::function<Result<>(const std::string&)>& write);
    void saveAs(exporting::Form form, const QString& suffix);
    void saveBugReport(std::optional<std::size_t> device);
    void saveReproducer(const Report& builtOn, const DeviceBuild& build, const KernelSource& source);
    void copyScreenshot();
    void openKernel();

    struct Actions {
        QAction* open;
        QAction* paste;
        QAction* ssh;
        QAction* close;
        QAction* beside;
        QAction* whatChanged;
        QAction* runAll;
        QAction* runChecks;
        QAction* runBenchmarks;
        QAction* build;
        QAction* cancel;
        QAction* explain;
        QAction* openKernel;
        QAction* bugReport;
        QAction* screenshot;
        QAction* identify;
        QMenu* exports;
    };

    Runner runner_;
    History history_;
    Job job_;
    Actions actions_{};
    QListWidget* sidebar_ = new QListWidget;
    SourceList* sources_ = new SourceList;
    QStackedWidget* pages_ = new QStackedWidget;
    DeviceChips* chips_ = new DeviceChips;
    CapabilitiesPage* capabilities_ = nullptr;
    ChecksPage* checks_ = nullptr;
    LabPage* lab_ = nullptr;
    ComparePage* compare_ = nullptr;
    QLabel* status_ = fixedLabel({});
    QLabel* count_ = fixedLabel({});
    QProgressBar* progress_ = new QProgressBar;
};

}  // namespace clscope::ui
