#include "ui/bridge/runner.h"

#include <numeric>

namespace clscope::ui {

Runner::Runner(supervisor::Settings settings) : settings_(std::move(settings)) {
    settings_.cancel = &cancelled_;
    settings_.observe = [this](const Report& report, const supervisor::Progress& progress) {
        const std::scoped_lock lock(mutex_);
        mail_.report = report;
        mail_.progress = progress;
    };
    timer_.setInterval(80);
    connect(&timer_, &QTimer::timeout, this, &Runner::deliver);
}

Runner::~Runner() {
    cancel();
    if (busy()) thread_.join();
}

void Runner::explore() {
    start("Looking for drivers", [this] {
        return supervisor::explore(settings_, {.depth = Depth::Formats, .examine = true})
            .map([](Report report) { return Mail{.report = std::move(report)}; });
    });
}

void Runner::run(Report report, supervisor::Tasks tasks) {
    start("Starting", [this, report = std::move(report), tasks = std::move(tasks)] {
        return supervisor::runTasks(settings_, report, tasks).map([](Report after) {
            return Mail{.report = std::move(after)};
        });
    });
}

void Runner::build(Report report, KernelSource source) {
    start("Building the kernel on every device",
          [this, report = std::move(report), source = std::move(source)] {
              std::vector<std::size_t> devices(report.devices.size());
              std::iota(devices.begin(), devices.end(), 0);
              return supervisor::buildEverywhere(settings_, report, devices, source)
                  .map([](std::vector<DeviceBuild> builds) { return Mail{.builds = std::move(builds)}; });
          });
}

void Runner::stop() {
    if (!busy()) return;
    cancel();
    thread_.join();
    deliver();
}

void Runner::start(const std::string& activity, std::function<Result<Mail>()> job) {
    stop();
    cancelled_ = false;
    thread_ = std::thread([this, job = std::move(job)] {
        const Result<Mail> outcome = job();
        const std::scoped_lock lock(mutex_);
        mail_ = outcome ? *outcome : Mail{.error = outcome.error()};
        mail_.done = true;
    });
    timer_.start();
    emit progressed({.activity = activity});
    emit busyChanged();
}

void Runner::deliver() {
    Mail mail;
    {
        const std::scoped_lock lock(mutex_);
        std::swap(mail, mail_);
    }
    if (mail.done) timer_.stop();
    if (mail.done && busy()) thread_.join();
    if (mail.report) emit reportChanged(*mail.report);
    if (mail.progress) emit progressed(*mail.progress);
    if (mail.builds) emit built(*mail.builds);
    if (!mail.error.empty()) emit failed(mail.error);
    if (mail.done) emit busyChanged();
}

}  // namespace clscope::ui
