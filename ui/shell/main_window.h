#pragma once

#include <QListWidget>
#include <QMainWindow>
#include <QProgressBar>
#include <QStackedWidget>

#include "core/export/report_file.h"
#include "ui/bridge/runner.h"
#include "ui/pages/capabilities_page.h"
#include "ui/pages/checks_page.h"
#include "ui/pages/lab_page.h"
#include "ui/shell/device_chips.h"

namespace clscope::ui {

enum class Work : std::uint8_t { Checks, Benchmarks, All };

/// Holds the one report, and shows it on whichever page is open.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(supervisor::Settings settings);

    void explore();
    Result<> open(const std::string& path);
    void run(Work work);
    void showPage(const QString& id);
    Result<> saveScreenshot(const std::string& path) const;

    [[nodiscard]] bool busy() const { return runner_.busy(); }
    [[nodiscard]] const Report& report() const { return report_; }

signals:
    /// The work has ended. `error` is empty unless it could not be done.
    void idle(const std::string& error);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    // In main_window.cpp: what is shown.
    void createPages();
    void createBody();
    void createStatusBar();
    void setReport(const Report& report);
    void refresh();
    void showProgress(const supervisor::Progress& progress);
    void updateActions();
    [[nodiscard]] Page& page() const;
    [[nodiscard]] Report narrowed(Report report) const;

    // In main_window_menus.cpp: what can be asked for.
    void createActions();
    void createFileMenu();
    void createViewMenu();
    QAction* add(QMenu* menu, const QString& text, const QKeySequence& keys,
                 const std::function<void()>& act);

    // In main_window_files.cpp: what is read and written.
    /// The report as others may see it.
    [[nodiscard]] Report published() const;
    void tell(const Result<>& outcome, const std::string& success);
    void save(const QString& title, const QString& suggested,
              const std::function<Result<>(const std::string&)>& write);
    void saveAs(exporting::Form form, const QString& suffix);
    void saveBugReport();
    void saveReproducer(const Report& builtOn, const DeviceBuild& build, const KernelSource& source);
    void copyScreenshot();
    void openKernel();
    static std::string interruptedRunPath();

    struct Actions {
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
    Report report_;
    /// Whether the report is of this machine as it is now, so that work can be added to it.
    bool live_ = false;
    bool runningTasks_ = false;
    std::string error_;
    Actions actions_{};
    QListWidget* sidebar_ = new QListWidget;
    QStackedWidget* pages_ = new QStackedWidget;
    DeviceChips* chips_ = new DeviceChips;
    CapabilitiesPage* capabilities_ = nullptr;
    ChecksPage* checks_ = nullptr;
    LabPage* lab_ = nullptr;
    QLabel* status_ = fixedLabel({});
    QLabel* count_ = fixedLabel({});
    QProgressBar* progress_ = new QProgressBar;
};

}  // namespace clscope::ui
