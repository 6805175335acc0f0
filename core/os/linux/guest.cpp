#include "core/os/guest.h"

#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "core/os/files.h"
#include "core/os/posix/children.h"
#include "core/os/posix/system.h"

namespace clscope::os {
namespace {

struct ProcessState {
    pid_t id = 0;
    pid_t parent = 0;
    /// It tells the process from a later one with the same id.
    std::string started;
};

/// Nothing for one that has ended.
std::optional<ProcessState> stateOfProcess(std::uint64_t id) {
    const std::string line = readPart(formatText("/proc/{}/stat", id), 0, 4096);
    const Strings fields = split(line.substr(line.rfind(')') + 1), " ");
    if (fields.size() < 20 || fields[0] == "Z") return std::nullopt;
    return ProcessState{static_cast<pid_t>(id), static_cast<pid_t>(parseUnsigned(fields[1]).value_or(0)),
                        fields[19]};
}

class LinuxGuest final : public Guest {
public:
    LinuxGuest(pid_t id, Descriptor output) : id_(id), output_(std::move(output)) {}

    [[nodiscard]] std::uint64_t id() const override { return static_cast<std::uint64_t>(id_); }

    Process::Output wait(std::chrono::milliseconds most) override {
        pollfd watched{.fd = output_.get(), .events = POLLIN};
        ::poll(&watched, 1, static_cast<int>(most.count()));
        if (int status = 0; !exit_ && ::waitpid(id_, &status, WNOHANG) == id_)
            exit_ = WIFSIGNALED(status) ? ExitStatus{128 + WTERMSIG(status), signalName(WTERMSIG(status))}
                                        : ExitStatus{WEXITSTATUS(status)};
        Process::Output output{.exit = exit_};
        drain(output_, output.out);
        return output;
    }

    void end(bool force) override {
        std::vector<ProcessState> all;
        for (const std::string& name : listFolder("/proc")) {
            if (const auto id = parseUnsigned(name);
                const auto state = id ? stateOfProcess(*id) : std::nullopt)
                all.push_back(*state);
        }
        // Those that were found before are kept, since a parent that has ended no longer leads to them.
        std::vector<ProcessState> family;
        for (const ProcessState& each : all) {
            const auto same = [&](const ProcessState& known) {
                return known.id == each.id && known.started == each.started;
            };
            if ((each.id == id_ && !exit_) || std::ranges::any_of(family_, same)) family.push_back(each);
        }
        for (std::size_t next = 0; next < family.size(); ++next) {
            for (const ProcessState& each : all) {
                if (each.parent == family[next].id &&
                    std::ranges::find(family, each.id, &ProcessState::id) == family.end())
                    family.push_back(each);
            }
        }
        family_ = family;
        for (const ProcessState& each : family_) ::kill(each.id, force ? SIGKILL : SIGTERM);
    }

private:
    pid_t id_;
    Descriptor output_;
    std::optional<ExitStatus> exit_;
    std::vector<ProcessState> family_;
};

/// In the child of a fork, where only plain system calls are safe. It returns only if it fails.
void become(char** arguments, char** variables, const char* folder, Streams streams, int output) {
    // These two are ignored for our own sake.
    struct sigaction usual{};
    usual.sa_handler = SIG_DFL;
    for (const int number : {SIGPIPE, SIGXFSZ}) ::sigaction(number, &usual, nullptr);
    if (streams == Streams::OutputToError) ::dup2(STDERR_FILENO, STDOUT_FILENO);
    if (streams == Streams::Collected) {
        ::dup2(::open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        ::dup2(output, STDOUT_FILENO);
        ::dup2(output, STDERR_FILENO);
    }
    if (*folder != '\0' && ::chdir(folder) != 0) return;
    environ = variables;
    ::execvp(arguments[0], arguments);
}

}  // namespace

Result<std::unique_ptr<Guest>> Guest::start(const Command& command, const std::string& folder,
                                            Streams streams) {
    const auto cannot = [&](const std::string& why) {
        return failure(formatText("Cannot start {}: {}.", command.program, why));
    };
    if (!folder.empty() && !isFolder(folder)) return cannot("there is no folder " + folder);
    CommandText text(command);
    std::array<int, 2> output{-1, -1};
    std::array<int, 2> complaint{-1, -1};
    const bool piped = (streams != Streams::Collected || makePipe(output)) && makePipe(complaint);
    Descriptor reading(output[0]);
    const Descriptor writing(output[1]);
    const Descriptor listening(complaint[0]);
    Descriptor complaining(complaint[1]);
    // Where this is ignored, a child's status is lost.
    std::signal(SIGCHLD, SIG_DFL);
    const pid_t id = piped ? ::fork() : -1;
    if (id < 0) return cannot(errorText());
    if (id == 0) {
        become(text.arguments.data(), text.variables.data(), folder.c_str(), streams, writing.get());
        const int error = errno;
        writeAll(complaining.get(), {reinterpret_cast<const char*>(&error), sizeof error});
        ::_exit(127);
    }
    complaining = Descriptor();
    int error = 0;
    while (::read(listening.get(), &error, sizeof error) < 0 && errno == EINTR) {
    }
    if (error != 0) {
        ::waitpid(id, nullptr, 0);
        return cannot(error == ENOENT && !contains(command.program, "/")
                          ? "there is no such program on the PATH"
                          : errorText(error));
    }
    if (reading) ::fcntl(reading.get(), F_SETFL, O_NONBLOCK);
    return std::make_unique<LinuxGuest>(id, std::move(reading));
}

bool isRunning(std::uint64_t process) {
    return stateOfProcess(process).has_value();
}

Result<> makeLink(const std::string& path, const std::string& target) {
    if (::symlink(target.c_str(), path.c_str()) == 0) return {};
    return failure(formatText("Cannot write {}: {}.", path, errorText()));
}

void lowerThreadsPriority() {
    // On Linux, each thread has its own.
    std::ignore = ::nice(10);
}

Result<std::shared_ptr<void>> linkToBytes(const std::string& path, std::string_view bytes) {
    constexpr unsigned closeOnExec = 1;
    const auto file =
        std::make_shared<Descriptor>(static_cast<int>(::syscall(SYS_memfd_create, "clscope", closeOnExec)));
    if (!*file || !writeAll(file->get(), bytes))
        return failure(formatText("Cannot write {}: {}.", path, errorText()));
    return makeLink(path, formatText("/proc/{}/fd/{}", ::getpid(), file->get())).map([&] {
        return std::shared_ptr<void>(file);
    });
}

}  // namespace clscope::os
