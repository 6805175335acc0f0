#include "core/host/supervisor/worker_run.h"

#include <future>

#include "core/base/foreign_text.h"
#include "core/model/json/wire.h"
#include "core/os/process.h"

namespace clscope::supervisor {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t outputKept = 4096;
constexpr std::size_t mostThreads = 16;
/// How soon a cancel is noticed.
constexpr std::chrono::milliseconds tick{20};

double deadlineFor(Stage stage, Deadlines deadlines) {
    const bool work =
        stage == Stage::Formats || stage == Stage::Context || stage == Stage::Build || stage == Stage::Run;
    return work ? deadlines.work : deadlines.query;
}

std::unique_ptr<os::Process> start(const Settings& settings, const Request& request, const Changes& changes) {
    os::Command command{.program = settings.worker,
                        .arguments = {workerArgument},
                        .environment = settings.environment,
                        .input = json::writeRequest(request) + '\n'};
    for (const auto& [name, value] : changes) {
        command.environment.erase(name);
        if (value) command.environment[name] = *value;
    }
    auto process = os::Process::start(command);
    if (!process) throw CannotStartWorker(process.error());
    return std::move(*process);
}

}  // namespace

Changes restrictedTo(const std::string& library) {
    return {{"OCL_ICD_VENDORS", library}, {"OCL_ICD_FILENAMES", library}};
}

std::optional<Incident> runWorker(const Settings& settings, const Request& request, const Changes& changes,
                                  const std::function<void(const Event&)>& onEvent) {
    if (settings.cancelled()) return std::nullopt;
    const auto process = start(settings, request, changes);
    // How a driver exits is learnt once, when it is enumerated; other work need not wait to see it again.
    const bool awaitExit = std::holds_alternative<Enumerate>(request);
    json::EventReader reader;
    Step step;
    std::string printed;
    bool finished = false;
    auto stepBegan = Clock::now();
    const auto death = [&](Ending ending, std::string how) {
        return Incident{
            .ending = ending, .step = step, .how = std::move(how), .output = validUtf8(trimmed(printed))};
    };

    while (!settings.cancelled()) {
        const os::Process::Output output = process->read(tick);
        printed += output.err;
        printed.erase(0, printed.size() - std::min(printed.size(), outputKept));
        for (const Event& event : reader.feed(output.out)) {
            if (const auto* next = std::get_if<Step>(&event)) {
                step = *next;
                stepBegan = Clock::now();
            }
            // What an earlier check made the driver print has no bearing on a later one's death.
            if (std::holds_alternative<CheckResult>(event) && output.err.empty()) printed.clear();
            finished = finished || std::holds_alternative<Finished>(event);
            onEvent(event);
        }
        if (finished && !awaitExit) break;
        if (output.exit && !output.exit->signal.empty())
            return death(Ending::Crashed, formatText("crashed ({})", output.exit->signal));
        if (output.exit && finished && output.exit->code == 0) break;
        if (output.exit)
            return death(Ending::Crashed,
                         formatText("ended the process (exit status {})", output.exit->code));

        const double deadline = deadlineFor(step.stage, settings.deadlines);
        if (std::chrono::duration<double>(Clock::now() - stepBegan).count() > deadline)
            return death(Ending::TimedOut, formatText("hung for {:g} s", deadline));
    }
    return std::nullopt;
}

Target targetOf(const Report& report, std::size_t device) {
    Target target{.platform = report.platformOf(report.devices.at(device)), .device = report.devices[device]};
    for (std::size_t p = 0; p < target.device.platform; ++p)
        target.platformInDriver += report.platforms[p].driver == target.platform.driver ? 1 : 0;
    if (const Driver* driver = report.driverOf(target.device)) {
        target.library = driver->library;
        target.route = driver->route.value_or(Route::Direct);
    }
    target.device.checks.clear();
    target.device.benchmarks.clear();
    return target;
}

Changes changesFor(const Target& target) {
    return target.route == Route::Standalone ? Changes{} : restrictedTo(target.library);
}

void inParallel(const std::vector<std::function<void()>>& jobs) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::future<void>> threads;
    while (threads.size() < std::min(jobs.size(), mostThreads)) {
        threads.push_back(std::async(std::launch::async, [&] {
            for (std::size_t job = next++; job < jobs.size(); job = next++) jobs[job]();
        }));
    }
    for (auto& thread : threads) thread.get();
}

}  // namespace clscope::supervisor
