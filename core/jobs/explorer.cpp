#include "core/jobs/explorer.h"

#include "core/os/files.h"

namespace clscope::remote {
namespace {

using namespace std::chrono_literals;

/// ssh's own deadline ends once it has logged in, and a login script can hang as well.
constexpr auto longestLogin = 60s;
constexpr std::size_t printedKept = 4096;

/// Gathers the answers to one order.
class Conversation {
public:
    Conversation(const supervisor::Settings& settings, const Destination& destination)
        : settings_(settings), destination_(destination) {}

    /// The last answer; after a cancel, one with the newest report.
    Result<Answer> hold(Order order) {
        if (const auto valid = checkDestination(destination_); !valid) return failure(valid.error());
        order.deadlines = settings_.deadlines;
        os::Command command = sshCommand(destination_);
        command.environment = settings_.environment;
        command.input = writeOrder(order) + "\n";
        const auto ssh = os::Process::start(command);
        if (!ssh) return failure(ssh.error() + " Exploring another machine needs an OpenSSH client.");

        newest_.report = order.report.value_or(Report{});
        newest_.report->complete = false;
        const auto began = std::chrono::steady_clock::now();
        while (!settings_.cancelled()) {
            const os::Process::Output output = (*ssh)->read(20ms);
            printed_ += output.err;
            printed_.erase(0, printed_.size() - std::min(printed_.size(), printedKept));
            if (const auto heard = hear(output.out); !heard)
                return failure(
                    formatText("The answer from {} cannot be read: {}.", destination_.host, heard.error()));
            if (!newest_.error.empty())
                return failure(formatText("On {}: {}", destination_.host, newest_.error));
            if (newest_.last) break;
            if (output.exit)
                return failure(explainSshFailure(destination_, *output.exit, printed_, answered_));
            if (!answered_ && std::chrono::steady_clock::now() - began > longestLogin)
                return failure(formatText("{} gave no answer within a minute.", destination_.host));
        }
        return std::move(newest_);
    }

private:
    Result<> hear(std::string_view bytes) {
        for (auto end = bytes.find('\n'); end != std::string_view::npos; end = bytes.find('\n')) {
            const std::string line = std::exchange(unfinished_, {}).append(bytes.substr(0, end));
            bytes.remove_prefix(end + 1);
            if (!isMessage(line)) continue;
            auto answer = readAnswer(line);
            if (!answer) return failure(answer.error());
            if (!answer->report) answer->report = std::move(newest_.report);
            newest_ = std::move(*answer);
            answered_ = true;
            if (settings_.observe && !newest_.last) settings_.observe(*newest_.report, newest_.progress);
        }
        unfinished_ += bytes;
        if (unfinished_.size() > os::largestInput) return failure("it is too long");
        return {};
    }

    const supervisor::Settings& settings_;
    const Destination& destination_;
    Answer newest_;
    std::string unfinished_;
    std::string printed_;
    bool answered_ = false;
};

Report reportOf(Answer answer) {
    return std::move(answer.report.value());
}

}  // namespace

Result<Report> Explorer::explore(supervisor::Scope scope) const {
    if (!destination) return supervisor::explore(settings, scope);
    return Conversation(settings, *destination).hold({.scope = scope}).map(reportOf);
}

Result<Report> Explorer::runTasks(const Report& report, const supervisor::Tasks& tasks) const {
    if (!destination) return supervisor::runTasks(settings, report, tasks);
    return Conversation(settings, *destination)
        .hold({.job = Job::RunTasks, .tasks = tasks, .report = report})
        .map(reportOf);
}

Result<std::vector<DeviceBuild>> Explorer::build(const Report& report,
                                                 const std::vector<std::size_t>& devices,
                                                 const KernelSource& source) const {
    if (!destination) return supervisor::buildEverywhere(settings, report, devices, source);
    return Conversation(settings, *destination)
        .hold({.job = Job::Build, .tasks = {.devices = devices}, .source = source, .report = report})
        .map([&](Answer answer) {
            std::erase_if(answer.builds,
                          [&](const DeviceBuild& each) { return !includes(devices, each.device); });
            return std::move(answer.builds);
        });
}

}  // namespace clscope::remote
