#pragma once

#include <QObject>
#include <QTimer>
#include <mutex>
#include <thread>

#include "core/jobs/perform.h"
#include "ui/workspace/source.h"

namespace clscope::ui {

/// Runs one job at a time off the GUI thread, and passes on its events on that thread.
class Runner : public QObject {
    Q_OBJECT

public:
    explicit Runner(supervisor::Settings settings);
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;
    ~Runner() override;

    [[nodiscard]] bool busy() const { return thread_.joinable(); }

    /// `receive` gets the job's value as it grows, and once more at the end. No other job may be running.
    template <jobs::Job J>
    void start(const Source& machine, const J& job, std::function<void(const typename J::Value&)> receive) {
        launch([this, site = siteOf(machine), report = machine.report, job, receive] {
            const auto send = [&](const J::Value& value) { post([receive, value] { receive(value); }); };
            const auto outcome = jobs::perform(site, report, job, send);
            send(outcome.value);
            return outcome.error;
        });
    }
    void cancel() { cancelled_ = true; }
    /// Cancels and waits, which takes only as long as killing the workers. The last events are passed on
    /// before it returns.
    void stop();

signals:
    void progressed(const clscope::jobs::Progress& progress);
    /// `error` is empty unless the job failed.
    void ended(const std::string& error);

private:
    /// What the thread has left for the GUI. Only the newest of each is kept, however fast they come.
    struct Mail {
        std::function<void()> handOver;
        std::optional<jobs::Progress> progress;
        std::optional<std::string> ending;
    };

    jobs::Site siteOf(const Source& machine);
    void launch(std::function<std::string()> work);
    void post(std::function<void()> handOver);
    void deliver();

    supervisor::Settings settings_;
    std::atomic<bool> cancelled_ = false;
    std::mutex mutex_;
    Mail mail_;
    QTimer timer_;
    std::thread thread_;
};

}  // namespace clscope::ui
