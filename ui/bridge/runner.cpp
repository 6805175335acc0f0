#include "ui/bridge/runner.h"

#include "core/analysis/devices/choose_devices.h"

namespace clscope::ui {

Runner::Runner(supervisor::Settings settings) : settings_(std::move(settings)) {
    settings_.cancel = &cancelled_;
    timer_.setInterval(80);
    connect(&timer_, &QTimer::timeout, this, &Runner::deliver);
}

Runner::~Runner() {
    cancel();
    if (busy()) thread_.join();
}

void Runner::explore(const std::optional<remote::Destination>& destination) {
    start({.destination = destination}, jobs::Explore{.depth = Depth::Formats, .examine = true},
          &Mail::report);
}

void Runner::run(const Source& machine, const jobs::Tasks& tasks) {
    start(machine, tasks, &Mail::report);
}

void Runner::build(const Source& machine, const KernelSource& source) {
    start(machine, jobs::Build{analysis::allDevices(machine.report), source}, &Mail::builds);
}

void Runner::stop() {
    if (!busy()) return;
    cancel();
    thread_.join();
    deliver();
}

template <jobs::Job J>
void Runner::start(const Source& machine, const J& job, std::optional<typename J::Value> Mail::* slot) {
    stop();
    cancelled_ = false;
    thread_ = std::thread([this, machine, job, slot] {
        const auto post = [this](auto member) {
            return [this, member](const auto& newer) {
                const std::scoped_lock lock(mutex_);
                mail_.*member = newer;
            };
        };
        auto outcome = jobs::perform({settings_, machine.destination, post(&Mail::progress)}, machine.report,
                                     job, post(slot));
        const std::scoped_lock lock(mutex_);
        mail_.*slot = std::move(outcome.value);
        mail_.error = outcome.error;
        mail_.done = true;
    });
    timer_.start();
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
