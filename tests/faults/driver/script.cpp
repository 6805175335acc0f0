#include "tests/faults/driver/script.h"

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <set>

#include <dlfcn.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/faults/known_answers.h"

namespace clscope::faults {
namespace {

struct Script {
    std::string library;
    std::string name;
    std::set<std::string, std::less<>> faults;
};

Script readScript() {
    Dl_info self{};
    dladdr(reinterpret_cast<void*>(&readScript), &self);
    Script script{.library = self.dli_fname};
    std::ifstream file(script.library + ".fault");
    std::getline(file, script.name);
    for (std::string word; file >> word;) script.faults.insert(word);
    return script;
}

const Script& script() {
    static const Script once = readScript();
    return once;
}

void print(std::FILE* stream, const std::string& text) {
    (void)std::fputs(text.c_str(), stream);
    (void)std::fflush(stream);
}

void gossip() {
    std::array<char, 256> host{};
    gethostname(host.data(), host.size() - 1);
    const char* user = std::getenv("USER");
    const char* home = std::getenv("HOME");
    print(stderr, std::string("Compiling for ") + (user ? user : "") + "@" + host.data() + " in " +
                      (home ? home : "") + "/.cache\n");
}

[[noreturn]] void hang() {
    std::ofstream(script().library + ".hung").put('\n');
    for (;;) pause();
}

/// In any process.
bool isFirstTime() {
    return mkdir((script().library + ".happened").c_str(), 0700) == 0;
}

void standStill() {
    const pid_t self = getpid();
    if (fork() == 0) {
        sleep(5);
        kill(self, SIGCONT);
        _exit(0);
    }
    (void)std::raise(SIGSTOP);
}

[[gnu::constructor]] void onLoad() {
    reach("load");
    // Registered after the script is read, so that it runs before the script is destroyed.
    (void)std::atexit([] { reach("exit"); });
}

}  // namespace

const std::string& driverName() {
    return script().name;
}

bool has(std::string_view fault) {
    return script().faults.contains(fault);
}

void printJunkIfTold() {
    if (!has("junk")) return;
    // Half a line, something like JSON, an escape and bytes that are no text.
    const std::string junk =
        std::string(junkMark) + "\n{\"event\":\"finished\"}\n\x1b[2J\xff\xfe{\"" + junkMark;
    print(stdout, junk);
    print(stderr, junk);
}

void reach(std::string_view moment) {
    printJunkIfTold();
    if (moment == "build" && has("gossip")) gossip();
    const auto told = [&](const std::string& how) {
        return has(how + ":" + std::string(moment)) && (!has("once") || isFirstTime());
    };
    for (const auto& [name, number] : {std::pair{"SIGKILL", SIGKILL},
                                       {"SIGTERM", SIGTERM},
                                       {"SIGHUP", SIGHUP},
                                       {"SIGXCPU", SIGXCPU},
                                       {"SIGXFSZ", SIGXFSZ}}) {
        if (!told(name)) continue;
        // LLVM, inside PoCL, has handlers of its own.
        (void)std::signal(number, SIG_DFL);
        (void)std::raise(number);
    }
    if (told("stop")) standStill();
    if (told("slow")) sleep(11);
    if (moment == "run" && has("noexec_cache") && !std::getenv("POCL_CACHE_DIR")) {
        print(stderr, "dlopen(\"first_run.so\") failed with 'failed to map segment from shared object'.\n");
        std::abort();
    }
    if (told("crash")) crash();
    if (told("abort")) std::abort();
    if (told("hang")) hang();
    if (told("exit") && moment == "exit") std::_Exit(0);
    if (told("exit")) std::exit(0);
}

void crash() {
    // A real fault, not raise(): LLVM, inside PoCL, has a handler that returns and counts on it recurring.
    int* volatile nowhere = nullptr;
    *nowhere = 0;
    std::abort();
}

}  // namespace clscope::faults
