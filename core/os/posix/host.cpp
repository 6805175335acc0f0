#include "core/os/host.h"

#include <array>
#include <clocale>
#include <csignal>
#include <ctime>

#include <langinfo.h>
#include <pwd.h>
#include <sys/ioctl.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "core/os/files.h"

namespace clscope::os {
namespace {

std::string smallFile(const std::string& path) {
    return readPart(path, 0, 64 * kibi);
}

/// The value on the line "key: value", "key=value" or "key value", without quotes.
std::string field(std::string_view text, std::string_view key) {
    for (const std::string& line : lines(text)) {
        if (!line.starts_with(key) || line.find_first_of(":= \t", key.size()) != key.size()) continue;
        const auto start = line.find_first_not_of(":= \t", key.size());
        if (start != std::string::npos) return replaced(line.substr(start), "\"", "");
    }
    return {};
}

std::optional<std::uint64_t> memoryInfo(std::string_view key) {
    const auto kibibytes = parseUnsigned(replaced(field(smallFile("/proc/meminfo"), key), " kB", ""));
    return kibibytes ? std::optional(*kibibytes * kibi) : std::nullopt;
}

/// What a control group's limit leaves. File cache counts as free, since it is dropped on demand.
std::optional<std::uint64_t> roomInGroup(const std::string& folder, const char* limitFile,
                                         const char* usageFile) {
    const auto limit = parseUnsigned(trimmed(smallFile(folder + "/" + limitFile)));
    if (!limit) return std::nullopt;
    const auto usage = parseUnsigned(trimmed(smallFile(folder + "/" + usageFile))).value_or(0);
    const auto cache = parseUnsigned(field(smallFile(folder + "/memory.stat"), "inactive_file")).value_or(0);
    return *limit - std::min(*limit, usage - std::min(usage, cache));
}

std::atomic<bool>& interrupted() {
    static constinit std::atomic<bool> flag = false;
    return flag;
}

}  // namespace

Environment environment() {
    Environment variables;
    for (char* const* entry = environ; *entry; ++entry) {
        const std::string_view text = *entry;
        const auto equals = text.find('=');
        if (equals != std::string_view::npos)
            variables.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
    return variables;
}

std::string variable(const Environment& environment, std::string_view name) {
    const auto found = environment.find(name);
    return found == environment.end() ? "" : found->second;
}

Host describeHost() {
    utsname system{};
    ::uname(&system);
    const std::string release = smallFile("/etc/os-release");
    const std::string processor = smallFile("/proc/cpuinfo");
    const Environment variables = environment();
    Host host{.os = field(release, "PRETTY_NAME"),
              .family = split(field(release, "ID") + " " + field(release, "ID_LIKE"), " "),
              .kernel = formatText("{} {}", system.sysname, system.release),
              .architecture = system.machine,
              .cpu = field(processor, "model name"),
              .memoryBytes = memoryInfo("MemTotal"),
              .name = system.nodename,
              .user = variable(variables, "USER"),
              .home = variable(variables, "HOME")};
    if (host.os.empty()) host.os = system.sysname;
    for (const std::string& feature :
         split(field(processor, "flags") + " " + field(processor, "Features"), " ")) {
        if (includes(std::array{"avx", "fma", "avx2", "avx512f", "asimd", "sve"}, feature))
            host.cpuFeatures.push_back(feature);
    }

    std::vector<char> text(16384);
    passwd entry{};
    passwd* user = nullptr;
    ::getpwuid_r(::getuid(), &entry, text.data(), text.size(), &user);
    if (user && host.user.empty()) host.user = user->pw_name;
    if (user && host.home.empty()) host.home = user->pw_dir;
    return host;
}

std::string timestamp() {
    const std::time_t now = std::time(nullptr);
    std::tm utc{};
    ::gmtime_r(&now, &utc);
    return formatText("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", utc.tm_year + 1900, utc.tm_mon + 1, utc.tm_mday,
                      utc.tm_hour, utc.tm_min, utc.tm_sec);
}

std::string executablePath() {
    return realPath("/proc/self/exe");
}

std::optional<std::uint64_t> availableMemory() {
    auto available = memoryInfo("MemAvailable");
    const auto narrow = [&](std::optional<std::uint64_t> room) {
        if (room) available = std::min(*room, available.value_or(*room));
    };
    // Each line is "id:controllers:path", and every ancestor's limit applies too.
    for (const std::string& line : lines(smallFile("/proc/self/cgroup"))) {
        const bool unified = line.starts_with("0::");
        if (!unified && !contains(line, ":memory:")) continue;
        for (std::string group = line.substr(line.rfind(':') + 1);; group = parentFolder(group)) {
            narrow(unified ? roomInGroup("/sys/fs/cgroup" + group, "memory.max", "memory.current")
                           : roomInGroup("/sys/fs/cgroup/memory" + group, "memory.limit_in_bytes",
                                         "memory.usage_in_bytes"));
            if (group.size() <= 1) break;
        }
    }
    return available;
}

bool wasSuspended() {
    timespec awake{};
    timespec sinceBoot{};
    ::clock_gettime(CLOCK_MONOTONIC, &awake);
    ::clock_gettime(CLOCK_BOOTTIME, &sinceBoot);
    return sinceBoot.tv_sec - awake.tv_sec > 2;
}

std::string commaLocale(const Environment& environment) {
    std::string name;
    for (const char* each : {"LANG", "LC_NUMERIC", "LC_ALL"}) {
        if (!variable(environment, each).empty()) name = variable(environment, each);
    }
    locale_t locale = name.empty() ? nullptr : ::newlocale(LC_NUMERIC_MASK, name.c_str(), nullptr);
    if (!locale) return {};
    const bool comma = std::string_view(::nl_langinfo_l(RADIXCHAR, locale)) == ",";
    ::freelocale(locale);
    return comma ? name : "";
}

std::optional<std::size_t> terminalColumns(bool standardError) {
    winsize size{};
    if (::ioctl(standardError ? STDERR_FILENO : STDOUT_FILENO, TIOCGWINSZ, &size) != 0) return std::nullopt;
    return size.ws_col > 0 ? size.ws_col : 80;
}

std::atomic<bool>& catchInterrupts() {
    struct sigaction action{};
    action.sa_handler = [](int /*signal*/) { interrupted() = true; };
    for (const int number : {SIGINT, SIGTERM}) ::sigaction(number, &action, nullptr);
    return interrupted();
}

void surviveFailedWrites() {
    struct sigaction action{};
    action.sa_handler = SIG_IGN;
    for (const int number : {SIGPIPE, SIGXFSZ}) ::sigaction(number, &action, nullptr);
}

}  // namespace clscope::os
