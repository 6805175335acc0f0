#include "core/os/posix/children.h"

#include <array>
#include <csignal>

namespace clscope::os {

CommandText::CommandText(const Command& command) : strings{command.program} {
    appendAll(strings, command.arguments);
    for (const auto& [name, value] : command.environment) strings.push_back(formatText("{}={}", name, value));
    for (std::size_t i = 0; i < strings.size(); ++i)
        (i <= command.arguments.size() ? arguments : variables).push_back(strings[i].data());
    arguments.push_back(nullptr);
    variables.push_back(nullptr);
}

std::string signalName(int number) {
    constexpr auto names = std::to_array<std::pair<int, std::string_view>>({
        {SIGSEGV, "SIGSEGV"},
        {SIGABRT, "SIGABRT"},
        {SIGBUS, "SIGBUS"},
        {SIGILL, "SIGILL"},
        {SIGFPE, "SIGFPE"},
        {SIGTRAP, "SIGTRAP"},
        {SIGKILL, "SIGKILL"},
        {SIGTERM, "SIGTERM"},
        {SIGPIPE, "SIGPIPE"},
        {SIGSYS, "SIGSYS"},
        {SIGXFSZ, "SIGXFSZ"},
        {SIGXCPU, "SIGXCPU"},
        {SIGHUP, "SIGHUP"},
        {SIGINT, "SIGINT"},
        {SIGQUIT, "SIGQUIT"},
        {SIGALRM, "SIGALRM"},
    });
    for (const auto& [known, name] : names) {
        if (known == number) return std::string(name);
    }
    return formatText("signal {}", number);
}

void drain(Descriptor& pipe, std::string& into) {
    std::array<char, 65536> block{};
    for (int turn = 0; pipe && turn < 32; ++turn) {
        const ssize_t count = ::read(pipe.get(), block.data(), block.size());
        if (count < 0) return;
        if (count == 0) pipe = Descriptor();
        into.append(block.data(), static_cast<std::size_t>(count));
    }
}

}  // namespace clscope::os
