#pragma once

#include <QObject>
#include <QTimer>
#include <mutex>
#include <thread>

#include "core/jobs/perform.h"
#include "ui/bridge/source.h"

namespace clscope::ui {

/// Runs the supervisor off the GUI thread, one job at a time, and emits its snapshots on that thread.
class Runner : public QObject {
    Q_OBJECT

public:
    explicit Runner(supervisor::Settings settings);
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;
    ~Runner() override;

    [[nodiscard]] bool busy() const { return thread_.joinable(); }

    void explore(const std::optional<remote::Destination>& destination);
    void run(const Source& machine, const jobs::Tasks& tasks);
    void build(const Source& machine, const KernelSource& source);
    void cancel() { cancelled_ = true; }
    /// Cancels and waits, which takes only as long as killing the workers. The last signals are emitted
    /// before it returns.
    void stop();

signals:
    void reportChanged(const clscope::Report& report);
    void progressed(const clscope::jobs::Progress& progress);
    void built(const std::vector<clscope::DeviceBuild>& builds);
    void failed(const std::string& why);
    void busyChanged();

private:
    /// What the thread has left for the GUI. Only the newest snapshot is kept, however fast they come.
    struct Mail {
        std::optional<Report> report;
        std::optional<jobs::Progress> progress;
        std::optional<std::vector<DeviceBuild>> builds;
        std::string error;
        bool done = false;
    };

    template <jobs::Job J>
    void start(const Source& machine, const J& job, std::optional<typename J::Value> Mail::* slot);
    void deliver();

    supervisor::Settings settings_;
    std::atomic<bool> cancelled_ = false;
    std::mutex mutex_;
    Mail mail_;
    QTimer timer_;
    std::thread thread_;
};

}  // namespace clscope::ui
