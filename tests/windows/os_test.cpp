// core/os on Windows. There is no Qt Test for MinGW here, so it prints each failure and exits with 1.
// It is its own child: the first argument says which part it plays. With none, it tests in the current
// folder.

#include <cstdio>
#include <random>
#include <source_location>

#include "core/os/files.h"
#include "core/os/parent_link.h"
#include "core/os/process.h"
#include "core/os/windows/win32.h"

using namespace clscope;
using namespace std::chrono_literals;
using namespace std::string_literals;

namespace {

int failures = 0;

void expect(bool holds, std::string_view seen = "",
            std::source_location at = std::source_location::current()) {
    if (holds) return;
    ++failures;
    os::writeStandardError(formatText("line {} failed: {}\n", at.line(), seen.substr(0, 500)));
}

std::string errorOf(const auto& result) {
    return result ? "no error" : result.error();
}

os::Command self(Strings arguments, std::string input = "") {
    return {.program = os::executablePath(),
            .arguments = std::move(arguments),
            .environment = os::environment(),
            .input = std::move(input)};
}

/// All that it writes until it exits, or until its output ends in `last`.
os::Process::Output follow(os::Process& process, std::string_view last = "never") {
    os::Process::Output all;
    const auto deadline = std::chrono::steady_clock::now() + 120s;
    while (!all.exit && !all.out.ends_with(last) && std::chrono::steady_clock::now() < deadline) {
        const os::Process::Output more = process.read(20ms);
        all = {.out = all.out + more.out, .err = all.err + more.err, .exit = more.exit};
    }
    return all;
}

os::Process::Output outcomeOf(const os::Command& command) {
    return follow(*os::Process::start(command).value());
}

void anyArgumentsArriveAsTheyWereGiven() {
    const Strings pieces{"\\", "\\", "\"", " ", "\t", "a", "é", "\U0001F600", "%PATH%", "*", "^&", "\n"};
    std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed): the same words in each run.
    Strings words{"echo"};
    while (words.size() < 500) {
        std::string& word = words.emplace_back();
        for (auto count = random() % 7; count > 0; --count) word += pieces[random() % pieces.size()];
    }
    const std::string echoed = outcomeOf(self(words)).out;
    expect(echoed == join(words, "|"), echoed);
}

void aVariableArrivesWhateverTheCaseOfItsName() {
    os::Command command = self({"variable", "CLSCOPE_WORD"});
    command.environment["Clscope_Word"] = "größe=東京";
    expect(outcomeOf(command).out == "größe=東京");
}

void aWorkersLinesAreKeptApartFromWhatItPrints() {
    const std::string request(3 * mebi, 'x');
    const auto output = outcomeOf(self({"worker"}, request + '\n'));
    expect(output.out == formatText("\n{}\n\nby printf, by handle\n", request), output.err);
    expect(output.err == "before", output.err);
}

void anExceptionIsACrashAndAStatusIsNot() {
    const auto endOf = [](const char* code) {
        return outcomeOf(self({"exit", code})).exit.value_or(os::ExitStatus{});
    };
    expect(endOf("0xC0000135").signal == "exception 0xC0000135");
    expect(endOf("0xFFFFFFFF").code == -1);
    expect(contains(errorOf(os::Process::start({.program = "no-such-program"})), "not on the PATH"));
}

void aGrandchildEndsWithTheProcessOrWithItsParent() {
    // The one is killed by our job object. The other is in a job of its parent's, which alone is killed.
    for (const bool ours : {true, false}) {
        auto process =
            os::Process::start(self({"parent", ours ? "plain" : "job"}, std::string(3 * mebi, 'x')));
        const Strings ids = split(follow(*process.value(), "\n").out, " ");
        const auto openProcess = [&](std::size_t index) {
            return os::Handle(OpenProcess(SYNCHRONIZE | PROCESS_TERMINATE, FALSE,
                                          static_cast<DWORD>(parseUnsigned(ids.at(index)).value())));
        };
        const os::Handle grandchild = openProcess(ids.size() - 1);
        expect(WaitForSingleObject(grandchild.get(), 0) == WAIT_TIMEOUT);
        if (ours) process->reset();
        if (!ours) TerminateProcess(openProcess(0).get(), 1);
        expect(WaitForSingleObject(grandchild.get(), 60'000) == WAIT_OBJECT_0);
    }
}

void filesHaveAnyNameAndAnyLength() {
    const std::string folder = "größe 東京/" + std::string(200, 'a') + "\\" + std::string(200, 'b');
    const std::string file = folder + "/\U0001F600.json";
    const std::string bytes = "new\r\n\n\0\x1A\xFF"s;
    expect(os::canCreateIn(folder) && os::makeFolders(folder));
    expect(os::writeFile(file, "old") && os::writeFile(file, bytes), errorOf(os::checkWritable(file)));
    expect(os::readFile(file) == bytes && os::readPart(file, 1, 2) == "ew");
    expect(os::listFolder(folder) == Strings{"\U0001F600.json"});
    expect(contains(errorOf(os::readFile(file, 2)), "larger than 2 B"));
}

void aRefusedWriteLeavesTheOldFileAndNoDraft() {
    expect(os::makeFolders("held") && os::writeFile("held/report", "old"));
    // Open in a program that lets others write to it, but not replace it: only the last step fails.
    const os::Handle held(CreateFileW(L"held/report", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                      nullptr, OPEN_EXISTING, 0, nullptr));
    expect(os::checkWritable("held/report").has_value());
    expect(errorOf(os::writeFile("held/report", "new")).starts_with("Cannot write held/report: "));
    expect(os::readFile("held/report") == "old"s && os::listFolder("held") == Strings{"report"});
    expect(contains(errorOf(os::checkWritable("held")), "it is a folder"));
    expect(contains(errorOf(os::checkWritable("absent/report")), "(Windows error 3)"));
    expect(os::writeFile("NUL", "anything").has_value());
}

void playWorker() {
    const os::ParentLink parent;
    parent.sendLine(trimmed(parent.receiveLine()));
    (void)std::fputs("before", stdout);
    parent.sendLine(os::captureStandardOutput([] {
        (void)std::fputs("by printf, ", stdout);
        (void)std::fflush(stdout);
        (void)os::writeStandardOutput("by handle");
    }));
}

/// Prints its own id and that of a child that sleeps, and never reads its input.
void playParent(bool inJob) {
    std::string child;
    const auto kept = inJob ? os::Process::start(self({"sleep"})) : failure("");
    if (kept) {
        child = follow(**kept, "\n").out;
    } else {
        std::wstring line = os::toWide(formatText("\"{}\" sleep quietly", os::executablePath()));
        STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW)};
        PROCESS_INFORMATION started{};
        CreateProcessW(nullptr, line.data(), nullptr, nullptr, FALSE, 0, nullptr, nullptr, &startup,
                       &started);
        child = formatText("{}\n", started.dwProcessId);
    }
    (void)os::writeStandardOutput(formatText("{} {}", GetCurrentProcessId(), child));
    Sleep(INFINITE);
}

void play(const Strings& words) {
    const std::string& part = words.front();
    if (part == "echo") (void)os::writeStandardOutput(join(words, "|"));
    if (part == "variable") (void)os::writeStandardOutput(os::variable(os::environment(), words.at(1)));
    if (part == "exit") ExitProcess(static_cast<UINT>(parseUnsigned(words.at(1)).value()));
    if (part == "worker") playWorker();
    if (part == "parent") playParent(words.at(1) == "job");
    if (words == Strings{"sleep"}) (void)os::writeStandardOutput(formatText("{}\n", GetCurrentProcessId()));
    if (part == "sleep") Sleep(INFINITE);
}

}  // namespace

int main(int argc, char** argv) {
    if (const Strings words = os::programArguments(argc, argv); !words.empty()) {
        play(words);
        return 0;
    }
    anyArgumentsArriveAsTheyWereGiven();
    aVariableArrivesWhateverTheCaseOfItsName();
    aWorkersLinesAreKeptApartFromWhatItPrints();
    anExceptionIsACrashAndAStatusIsNot();
    aGrandchildEndsWithTheProcessOrWithItsParent();
    filesHaveAnyNameAndAnyLength();
    aRefusedWriteLeavesTheOldFileAndNoDraft();
    return failures == 0 ? 0 : 1;
}
