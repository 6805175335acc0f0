#include "core/os/process.h"

namespace clscope::os {

std::string outputOf(const Command& command, std::chrono::milliseconds limit) {
    const auto process = Process::start(command);
    const auto deadline = std::chrono::steady_clock::now() + limit;
    std::string text;
    while (process && std::chrono::steady_clock::now() < deadline) {
        const Process::Output output = (*process)->read(std::chrono::milliseconds(20));
        text += output.out;
        if (output.exit) return text;
    }
    return {};
}

}  // namespace clscope::os
