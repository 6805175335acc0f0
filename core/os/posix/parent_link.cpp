#include "core/os/parent_link.h"

#include <array>
#include <csignal>
#include <cstdio>
#include <thread>

#include <fcntl.h>
#include <sys/resource.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "core/os/posix/descriptor.h"
#include "core/os/posix/system.h"

namespace clscope::os {
namespace {

constexpr int firstPrivateDescriptor = 100;

int moveAside(int descriptor) {
    const int high = ::fcntl(descriptor, F_DUPFD_CLOEXEC, firstPrivateDescriptor);
    return high >= 0 ? high : ::fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

[[noreturn]] void endWithChildren() {
    // Started by hand, a worker shares its group with the shell's other processes.
    if (::getpgrp() == ::getpid()) ::kill(0, SIGKILL);
    ::_exit(1);
}

/// Appends what comes next; false at the end.
bool readMore(int descriptor, std::string& text) {
    std::array<char, 65536> block{};
    const ssize_t count = ::read(descriptor, block.data(), block.size());
    if (count > 0) text.append(block.data(), static_cast<std::size_t>(count));
    return count > 0 || (count < 0 && errno == EINTR);
}

}  // namespace

ParentLink::ParentLink() : input_(moveAside(STDIN_FILENO)), output_(moveAside(STDOUT_FILENO)) {
    const Descriptor nothing(::open("/dev/null", O_RDONLY | O_CLOEXEC));
    if (nothing) ::dup2(nothing.get(), STDIN_FILENO);
    ::dup2(STDERR_FILENO, STDOUT_FILENO);
    // A limit of one byte also stops dumps that are piped to a crash reporter, which ignore zero.
    const rlimit noCore{.rlim_cur = 1, .rlim_max = 1};
    if (::setrlimit(RLIMIT_CORE, &noCore) == 0) return;
#ifdef __linux__
    ::prctl(PR_SET_DUMPABLE, 0);
#endif
}

std::string ParentLink::receiveLine() const {
    std::string line;
    while (!line.ends_with('\n') && readMore(input_, line)) {
    }
#ifdef __linux__
    // The thread below cannot act in a process that a driver has stopped; the kernel can.
    ::prctl(PR_SET_PDEATHSIG, SIGCONT);
#endif
    std::thread([input = input_] {
        for (std::string ignored; readMore(input, ignored);) ignored.clear();
        endWithChildren();
    }).detach();
    return line;
}

void ParentLink::sendLine(std::string_view line) const {
    // The first line feed parts this line from any junk that a driver wrote to our descriptor.
    if (!writeAll(output_, '\n' + std::string(line) + '\n')) endWithChildren();
}

std::string captureStandardOutput(const std::function<void()>& work) {
    std::array<int, 2> ends{};
    if (!makePipe(ends)) throw std::system_error(errno, std::generic_category());
    for (const int end : ends) ::fcntl(end, F_SETFL, O_NONBLOCK);
    const Descriptor reader(ends[0]);
    const Descriptor writer(ends[1]);
    const Descriptor saved(moveAside(STDOUT_FILENO));
    const auto pointAt = [](const Descriptor& target) {
        (void)std::fflush(stdout);
        ::dup2(target.get(), STDOUT_FILENO);
    };
    pointAt(writer);
    try {
        work();
    } catch (...) {
        pointAt(saved);
        throw;
    }
    pointAt(saved);
    std::string text;
    readMore(reader.get(), text);
    return text;
}

bool capturesAllOutput() {
    return true;
}

}  // namespace clscope::os
