#include "core/host/remote/destination.h"

#include "core/base/ascii.h"
#include "core/base/foreign_text.h"

namespace clscope::remote {
namespace {

// The exit statuses of ssh itself, and of a shell.
constexpr int sshFailed = 255;
constexpr int notExecutable = 126;
constexpr int notFound = 127;

std::string whySshFailed(const std::string& host, std::string_view printed) {
    const auto says = [&](const Strings& phrases) {
        return std::ranges::any_of(phrases, [&](const std::string& each) { return contains(printed, each); });
    };
    if (says({"HOST IDENTIFICATION HAS CHANGED"}))
        return formatText("The key of {} is not the one that ssh knows. Ask its administrator why.", host);
    if (says({"Host key verification failed"}))
        return formatText("ssh does not know {} yet. Log in once from a terminal, and accept its key.", host);
    if (says({"Permission denied ("}) && says({"password", "keyboard-interactive"}))
        return formatText(
            "{} wants a password, and clscope never asks for one. Give it your key with ssh-copy-id, or "
            "unlock your key with ssh-add.",
            host);
    if (says({"Permission denied (", "Too many authentication failures"}))
        return formatText(
            "{} accepts none of your keys. Check the user name, or unlock your key with ssh-add.", host);
    if (says({"Could not resolve", "connect to host", "timed out"}))
        return formatText("{} is unreachable.", host);
    return formatText("ssh could not log in to {}.", host);
}

std::string whyProgramFailed(const Destination& destination, const os::ExitStatus& exit,
                             std::string_view printed) {
    const std::string& host = destination.host;
    if (contains(printed, "GLIBC_"))
        return formatText(
            "clscope-cli on {} was built for a newer system. Use the one-file build for servers.", host);
    if (exit.code == notFound && !destination.program.empty())
        return formatText("{} has no clscope-cli at {}.", host, destination.program);
    if (exit.code == notFound)
        return formatText(
            "{} lacks clscope-cli. Copy that one file into your home folder there, or give its path.", host);
    if (exit.code == notExecutable)
        return formatText(
            "clscope-cli on {} cannot be run. It may lack chmod +x, or be for another processor.", host);
    return formatText("clscope-cli on {} ended without an answer ({}).", host,
                      exit.signal.empty() ? formatText("exit status {}", exit.code) : exit.signal);
}

}  // namespace

Result<> checkDestination(const Destination& destination) {
    const std::string& host = destination.host;
    if (host.empty()) return failure("Give the name of a host.");
    // ssh passes the name on to a ProxyCommand's shell, so "--" alone would not be enough.
    const bool plain = std::ranges::all_of(
        host, [](char c) { return isAlphanumeric(c) || contains("._-@:/[]%+", {&c, 1}); });
    if (!plain || host.starts_with('-') || contains(host, "@-") || contains(host, "/-"))
        return failure(formatText(
            "\"{}\" is not a host name. Give a name, user@name or ssh://user@name:port; other options belong "
            "in ssh's configuration file.",
            host));
    if (printableLine(destination.program) != destination.program || destination.program.starts_with('-'))
        return failure(formatText("\"{}\" is not a path for clscope-cli.", destination.program));
    return {};
}

os::Command sshCommand(const Destination& destination) {
    // A login without a terminal often lacks the user's own folders on its PATH. Any shell can start sh.
    const std::string search =
        formatText("PATH=$PATH:$HOME/.local/bin:$HOME/bin:$HOME; exec clscope-cli {}", serveArgument);
    const std::string command = destination.program.empty()
                                    ? "sh -c " + shellQuoted(search)
                                    : formatText("{} {}", shellQuoted(destination.program), serveArgument);
    return {.program = "ssh",
            .arguments = {"-T", "-x", "-C", "-oBatchMode=yes", "-oConnectTimeout=10",
                          "-oServerAliveInterval=5", "-oServerAliveCountMax=6", "-oClearAllForwardings=yes",
                          "--", destination.host, command}};
}

std::string explainSshFailure(const Destination& destination, const os::ExitStatus& exit,
                              std::string_view printed, bool hadAnswered) {
    std::string why = formatText("The connection to {} was lost.", destination.host);
    if (!hadAnswered)
        why = exit.code == sshFailed ? whySshFailed(destination.host, printed)
                                     : whyProgramFailed(destination, exit, printed);
    const Strings said = split(validUtf8(printed), "\r\n");
    return said.empty() ? why : why + "\n" + shortened(said.back(), 300);
}

}  // namespace clscope::remote
