#include "core/os/process.h"

#include <array>
#include <csignal>
#include <thread>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "core/os/posix/children.h"
#include "core/os/posix/system.h"

namespace clscope::os {
namespace {

using namespace std::chrono_literals;

constexpr short spawnFlags =
#ifdef POSIX_SPAWN_CLOEXEC_DEFAULT
    POSIX_SPAWN_CLOEXEC_DEFAULT |
#endif
    POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF;

struct Channel {
    Descriptor parent;
    Descriptor child;
};

/// Input is a socket, which can be written without SIGPIPE. Outputs are pipes, which /dev/stdout can reopen.
std::optional<Channel> makeChannel(bool input) {
    std::array<int, 2> ends{};
    if (!(input ? makeSocketPair(ends) : makePipe(ends))) return std::nullopt;
    ::fcntl(ends[0], F_SETFL, O_NONBLOCK);
    return Channel{.parent = Descriptor(ends[0]), .child = Descriptor(ends[1])};
}

/// The dispositions that a child would inherit. Asked to reset every signal, glibc 2.17 starts no child at
/// all.
sigset_t ignoredSignals() {
    sigset_t ignored{};
    sigemptyset(&ignored);
    for (int number = 1; number < NSIG; ++number) {
        struct sigaction action{};
        if (::sigaction(number, nullptr, &action) == 0 && action.sa_handler == SIG_IGN)
            sigaddset(&ignored, number);
    }
    return ignored;
}

class PosixProcess final : public Process {
public:
    PosixProcess(pid_t id, Descriptor in, Descriptor out, Descriptor err, std::string input)
        : id_(id),
          in_(std::move(in)),
          out_(std::move(out)),
          err_(std::move(err)),
          unsent_(std::move(input)) {}
    PosixProcess(const PosixProcess&) = delete;
    PosixProcess& operator=(const PosixProcess&) = delete;

    ~PosixProcess() override {
        // The child is not reaped before this, so its id cannot have gone to another process.
        ::kill(-id_, SIGKILL);
        ::kill(id_, SIGKILL);
        // A process stuck inside a kernel driver cannot be reaped, and must not take us with it.
        for (int turn = 0; turn < 500 && ::waitpid(id_, nullptr, WNOHANG) == 0; ++turn)
            std::this_thread::sleep_for(1ms);
    }

    Output read(std::chrono::milliseconds wait) override {
        std::array<pollfd, 3> watched{{{.fd = out_.get(), .events = POLLIN},
                                       {.fd = err_.get(), .events = POLLIN},
                                       {.fd = unsent_.empty() ? -1 : in_.get(), .events = POLLOUT}}};
        // With both pipes closed the exit is moments away, and nothing would wake us for it.
        ::poll(watched.data(), watched.size(), out_ || err_ ? static_cast<int>(wait.count()) : 1);
        send();
        Output output{.exit = exitStatus(), .stopped = isStopped()};
        drain(out_, output.out);
        drain(err_, output.err);
        return output;
    }

private:
    void send() {
        if (unsent_.empty()) return;
        const ssize_t count = ::send(in_.get(), unsent_.data(), unsent_.size(), MSG_NOSIGNAL);
        if (count > 0) unsent_.erase(0, static_cast<std::size_t>(count));
        if (count < 0 && errno != EAGAIN && errno != EINTR) unsent_.clear();
    }

    [[nodiscard]] bool isStopped() const {
        siginfo_t info{};
        return ::waitid(P_PID, static_cast<id_t>(id_), &info, WSTOPPED | WNOHANG | WNOWAIT) == 0 &&
               info.si_pid != 0;
    }

    [[nodiscard]] std::optional<ExitStatus> exitStatus() const {
        siginfo_t info{};
        // With SIGCHLD ignored the child is gone at once, and its status with it.
        if (::waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) != 0)
            return ExitStatus{};
        if (info.si_pid == 0) return std::nullopt;
        if (info.si_code == CLD_EXITED) return ExitStatus{.code = info.si_status};
        return ExitStatus{.signal = signalName(info.si_status)};
    }

    pid_t id_;
    Descriptor in_;
    Descriptor out_;
    Descriptor err_;
    std::string unsent_;
};

}  // namespace

Result<std::unique_ptr<Process>> Process::start(const Command& command) {
    auto in = makeChannel(true);
    auto out = makeChannel(false);
    auto err = makeChannel(false);
    if (!in || !out || !err) return failure(formatText("Cannot start {}: {}.", command.program, errorText()));

    CommandText text(command);
    posix_spawn_file_actions_t actions{};
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in->child.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, out->child.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, err->child.get(), STDERR_FILENO);

    // Its own process group keeps Ctrl-C away from it, and lets us kill all that it starts.
    posix_spawnattr_t attributes{};
    posix_spawnattr_init(&attributes);
    sigset_t signals{};
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    signals = ignoredSignals();
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, spawnFlags);

    pid_t id = 0;
    const int error = ::posix_spawnp(&id, command.program.c_str(), &actions, &attributes,
                                     text.arguments.data(), text.variables.data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) return failure(formatText("Cannot start {}: {}.", command.program, errorText(error)));
    return std::make_unique<PosixProcess>(id, std::move(in->parent), std::move(out->parent),
                                          std::move(err->parent), command.input);
}

}  // namespace clscope::os
