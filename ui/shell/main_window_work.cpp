#include <QSettings>

#include "core/catalog/tasks.h"
#include "core/formats/privacy/privacy.h"
#include "core/present/overview.h"
#include "ui/shell/dialogs.h"
#include "ui/shell/main_window.h"
#include "ui/widgets/messages.h"

namespace clscope::ui {

void MainWindow::begin(std::shared_ptr<Source> source, std::string what) {
    interrupt();
    job_ = Job{.source = std::move(source), .what = std::move(what)};
}

void MainWindow::explore() {
    const auto machine = source().live ? sources_->current() : sources_->all().front();
    exploreSource(machine);
}

void MainWindow::exploreOverSsh(const remote::Destination& destination) {
    const auto known = std::ranges::find_if(
        sources_->all(), [&](const auto& each) { return each->destination == destination; });
    const auto machine =
        known != sources_->all().end()
            ? *known
            : sources_->add({.name = destination.host, .live = true, .destination = destination});
    exploreSource(machine);
}

void MainWindow::exploreSource(const std::shared_ptr<Source>& machine) {
    begin(machine, {});
    machine->report = {};
    runner_.explore(machine->destination);
    sources_->choose(machine);
    showSource();
}

void MainWindow::run(Work work) {
    if (!source().live || busy()) return;
    const catalog::TaskIds all = catalog::allTasks();
    begin(sources_->current(),
          std::array{"Checks", "Benchmarks", "Checks and benchmarks"}.at(static_cast<std::size_t>(work)));
    runner_.run(source(), {.devices = chips_->chosen(),
                           .checks = work == Work::Benchmarks ? Strings{} : all.checks,
                           .benchmarks = work == Work::Checks ? Strings{} : all.benchmarks});
}

void MainWindow::buildKernel() {
    showPage("lab");
    const Report chosen = narrowed(report());
    begin(nullptr, {});
    runner_.build({.report = chosen, .destination = source().destination}, lab_->takeForBuilding(chosen));
}

void MainWindow::receive(const Report& snapshot) {
    if (!job_.source) return;
    job_.source->report = snapshot;
    showSource();
}

void MainWindow::interrupt() {
    job_.interrupted = true;
    runner_.stop();
}

void MainWindow::finishJob() {
    const Job job = std::exchange(job_, {});
    if (job.source) keepInHistory(job);
    // A host that could not be reached leaves nothing to show.
    if (job.source && !job.source->filled() && !job.interrupted) sources_->remove(job.source);
    showSource();
    emit idle(job.error);
}

/// Every start of the app explores, so a bare exploration is kept only when the drivers have changed.
/// A run that is cut off by anything but Cancel is kept as far as it went.
void MainWindow::keepInHistory(const Job& job) {
    const Report& done = job.source->report;
    const bool explored = job.what.empty();
    if (explored ? !done.complete || !history_.isNews(done)
                 : !done.complete && !job.interrupted && job.error.empty())
        return;
    std::string what = explored ? "Explored" : job.what;
    if (!done.complete) what += ", interrupted";
    if (job.source->destination) what += " on " + job.source->name;
    const auto kept = history_.keep(done, what, exporting::render(shareable(done), exporting::Form::Json));
    job.source->keptAs = kept.value_or("");
    if (!kept && !explored)
        showError(this,
                  "The run could not be kept in the history. It is still open here, and can be saved "
                  "elsewhere.\n" +
                      kept.error());
}

void MainWindow::showWhatChanged() {
    showPage("compare");
    if (const auto before = history_.beforeUpdate(report())) {
        compare_->compareWithNow(*before);
        return;
    }
    showError(this,
              "The history has no run of this machine under other drivers. Run the checks now; after the "
              "next update, this shows what it changed.");
}

void MainWindow::closeEvent(QCloseEvent* event) {
    interrupt();
    QSettings().setValue("geometry", saveGeometry());
    QMainWindow::closeEvent(event);
}

}  // namespace clscope::ui
