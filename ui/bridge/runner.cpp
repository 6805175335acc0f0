#include "ui/bridge/runner.h"

#include "core/analysis/devices/choose_devices.h"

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

void Runner::explore(const std::optional<remote::Destination>& destination) {
    start(destination ? "Connecting to " + destination->host : "Looking for drivers", [this, destination] {
        return remote::Explorer{settings_, destination}
            .explore({.depth = Depth::Formats, .examine = true})
            .map([](Report report) { return Mail{.report = std::move(report)}; });
    });
}

void Runner::run(const Source& machine, const supervisor::Tasks& tasks) {
    start("Starting", [this, machine, tasks] {
        return remote::Explorer{settings_, machine.destination}
            .runTasks(machine.report, tasks)
            .map([](Report after) { return Mail{.report = std::move(after)}; });
    });
}

void Runner::build(const Source& machine, const KernelSource& source) {
    start("Building the kernel on every device", [this, machine, source] {
        return remote::Explorer{settings_, machine.destination}
            .build(machine.report, analysis::allDevices(machine.report), source)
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
        if (outcome) mail_ = *outcome;
        if (!outcome) mail_.error = outcome.error();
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
    if (mail.progress && !mail.done) emit progressed(*mail.progress);
    if (mail.builds) emit built(*mail.builds);
    if (!mail.error.empty()) emit failed(mail.error);
    if (mail.done) emit busyChanged();
}

}  // namespace clscope::ui
