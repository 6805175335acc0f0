// The end of ssh that gives the order.

#include "core/analysis/findings/findings.h"
#include "core/jobs/messages.h"
#include "core/jobs/perform.h"
#include "core/os/files.h"

namespace clscope::jobs {
namespace {

using namespace std::chrono_literals;

/// ssh's own deadline ends once it has logged in, and a login script can hang as well.
constexpr auto longestLogin = 60s;
constexpr std::size_t printedKept = 4096;

/// Gathers the answers to one order, whichever job it is for.
class Conversation {
public:
    using Listener = std::function<Result<>(const Answer&, const Message&)>;

    Conversation(const supervisor::Settings& settings, const remote::Destination& destination,
                 Listener listener)
        : settings_(settings), destination_(destination), listener_(std::move(listener)) {}

    /// Until the last answer, or a cancel.
    Result<> hold(std::string_view job, const std::string& order) {
        if (const auto valid = checkDestination(destination_); !valid) return valid;
        os::Command command = sshCommand(destination_);
        command.environment = settings_.environment;
        command.input = order + "\n";
        const auto ssh = os::Process::start(command);
        if (!ssh) return failure(ssh.error() + " Exploring another machine needs an OpenSSH client.");

        const auto began = std::chrono::steady_clock::now();
        while (!settings_.cancelled()) {
            const os::Process::Output output = (*ssh)->read(20ms);
            printed_ += output.err;
            printed_.erase(0, printed_.size() - std::min(printed_.size(), printedKept));
            if (const auto heard = hear(output.out); !heard)
                return failure(
                    formatText("The answer from {} cannot be read: {}.", destination_.host, heard.error()));
            if (!newest_.error.empty()) return failure(refusal(job));
            if (newest_.last) break;
            if (output.exit)
                return failure(explainSshFailure(destination_, *output.exit, printed_, answers_ > 0));
            if (answers_ == 0 && std::chrono::steady_clock::now() - began > longestLogin)
                return failure(formatText("{} gave no answer within a minute.", destination_.host));
        }
        return {};
    }

private:
    /// Every version greets once it has understood the order, so an error that comes first is about that.
    [[nodiscard]] std::string refusal(std::string_view job) const {
        if (answers_ > 1) return formatText("On {}: {}", destination_.host, newest_.error);
        return formatText(
            "The clscope-cli on {} cannot do the job \"{}\". Copy this version of it there.\n{}",
            destination_.host, job, newest_.error);
    }

    Result<> hear(std::string_view bytes) {
        for (auto end = bytes.find('\n'); end != std::string_view::npos; end = bytes.find('\n')) {
            const std::string line = std::exchange(unfinished_, {}).append(bytes.substr(0, end));
            bytes.remove_prefix(end + 1);
            if (!isMessage(line)) continue;
            const auto message = readMessage(line);
            const auto answer = message ? message->as<Answer>() : failure(message.error());
            if (!answer) return failure(answer.error());
            newest_ = *answer;
            ++answers_;
            if (const auto taken = listener_(newest_, *message); !taken) return taken;
        }
        unfinished_ += bytes;
        if (unfinished_.size() > os::largestInput) return failure("it is too long");
        return {};
    }

    const supervisor::Settings& settings_;
    const remote::Destination& destination_;
    Listener listener_;
    Answer newest_;
    std::size_t answers_ = 0;
    std::string unfinished_;
    std::string printed_;
};

/// Returns the value unless it is the last.
template <Job J>
std::optional<typename J::Value> passOn(const Call<J>& call, typename J::Value value, bool last) {
    if constexpr (requires { call.job.amend(value); }) {
        if (last) call.job.amend(value);
    }
    call.context.soFar(value);
    return last ? std::nullopt : std::optional(std::move(value));
}

template <Job J>
Result<> converse(const remote::Destination& destination, const Call<J>& call) {
    using Value = J::Value;
    const Context<Value>& context = call.context;
    std::optional<Value> unjudged;
    const auto listener = [&](const Answer& answer, const Message& message) {
        return valueIn(message, call.job).map([&](std::optional<Value> value) {
            if (value) unjudged = passOn(call, std::move(*value), answer.last);
            if (!answer.last) context.step(answer.progress);
        });
    };
    Result<J> sent = call.job;
    if constexpr (requires { call.job.packed(); }) sent = call.job.packed();
    if (!sent) return failure(sent.error());
    context.step({.activity = "Connecting to " + destination.host});
    Result<> ended = Conversation(context.settings, destination, listener)
                         .hold(J::name, writeOrder(*sent, context.settings.deadlines, context.machine));
    // The findings of a report that was cut off are behind its results.
    if constexpr (std::is_same_v<Value, Report>) {
        if (unjudged) unjudged->findings = analysis::findings(*unjudged);
        if (unjudged) context.soFar(*unjudged);
    }
    return ended;
}

}  // namespace

Result<> runThere(const remote::Destination& destination, const EveryJob<CallOfAny>& call) {
    return std::visit([&](const auto& each) { return converse(destination, each); }, call);
}

}  // namespace clscope::jobs
