#include "ui/workspace/runner.h"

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

void Runner::stop() {
    if (!busy()) return;
    cancel();
    thread_.join();
    deliver();
}

jobs::Site Runner::siteOf(const Source& machine) {
    return {settings_, machine.destination, [this](const jobs::Progress& progress) {
                const std::scoped_lock lock(mutex_);
                mail_.progress = progress;
            }};
}

void Runner::launch(std::function<std::string()> work) {
    cancelled_ = false;
    thread_ = std::thread([this, work = std::move(work)] {
        std::string error = work();
        const std::scoped_lock lock(mutex_);
        mail_.ending = std::move(error);
    });
    timer_.start();
    emit progressed({.activity = "Starting"});
}

void Runner::post(std::function<void()> handOver) {
    const std::scoped_lock lock(mutex_);
    mail_.handOver = std::move(handOver);
}

void Runner::deliver() {
    Mail mail;
    {
        const std::scoped_lock lock(mutex_);
        std::swap(mail, mail_);
    }
    if (mail.ending) timer_.stop();
    if (mail.ending && busy()) thread_.join();
    if (mail.handOver) mail.handOver();
    if (mail.ending) {
        emit ended(*mail.ending);
    } else if (mail.progress) {
        emit progressed(*mail.progress);
    }
}

}  // namespace clscope::ui
