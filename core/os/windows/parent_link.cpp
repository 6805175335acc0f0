#include "core/os/parent_link.h"

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <vector>

#include <fcntl.h>
#include <io.h>

#include "core/os/windows/win32.h"

// Each C runtime in a process takes the standard output's handle once, as it starts, and a driver may
// bring a runtime of its own. So standard output is a pipe of ours for good. What comes down it is passed
// on to standard error, except while it is being captured.

namespace clscope::os {
namespace {

struct Printed {
    Pipe pipe = Pipe::make();
    std::mutex reading;

    void passOn() const { writeAll(GetStdHandle(STD_ERROR_HANDLE), readAvailable(pipe.reader.get())); }
};

/// Never destroyed: drivers print while the process exits.
Printed& printed() {
    static auto* const instance = new Printed;
    return *instance;
}

struct CRuntime {
    int (*close)(int) = _close;
    int (*adopt)(std::intptr_t, int) = _open_osfhandle;
    int (*flush)(FILE*) = std::fflush;
};

/// Ours, and those of the system that are loaded. Ours may be one of those, which does no harm.
std::vector<CRuntime> runtimes() {
    std::vector<CRuntime> all(1);
    for (const wchar_t* library : {L"ucrtbase.dll", L"msvcrt.dll"}) {
        const CRuntime runtime{.close = functionIn<decltype(CRuntime::close)>(library, "_close"),
                               .adopt = functionIn<decltype(CRuntime::adopt)>(library, "_open_osfhandle"),
                               .flush = functionIn<decltype(CRuntime::flush)>(library, "fflush")};
        if (runtime.close && runtime.adopt && runtime.flush) all.push_back(runtime);
    }
    return all;
}

/// One that children do not inherit.
HANDLE copyOf(HANDLE handle) {
    HANDLE copy = nullptr;
    DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, FALSE, DUPLICATE_SAME_ACCESS);
    return copy;
}

void replaceStandardStreams() {
    HANDLE output = printed().pipe.writer.get();
    HANDLE nothing = CreateFileW(L"NUL", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                                 OPEN_EXISTING, 0, nullptr);
    // The runtimes share the old handles, so all let go before a new handle can be given an old number.
    // Each then hands out its lowest free descriptors, 0 and 1.
    const std::vector<CRuntime> all = runtimes();
    for (const CRuntime& runtime : all) {
        runtime.close(0);
        runtime.close(1);
    }
    for (const CRuntime& runtime : all) {
        runtime.adopt(reinterpret_cast<std::intptr_t>(copyOf(nothing)), _O_RDONLY);
        runtime.adopt(reinterpret_cast<std::intptr_t>(copyOf(output)), _O_WRONLY);
    }
    SetStdHandle(STD_INPUT_HANDLE, nothing);
    SetStdHandle(STD_OUTPUT_HANDLE, output);
}

/// Without running the drivers' exit code, which may be what hangs.
void endAtOnce(DWORD code) {
    TerminateProcess(GetCurrentProcess(), code);
}

LONG WINAPI onCrash(EXCEPTION_POINTERS* crash) {
    endAtOnce(crash->ExceptionRecord->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
}

}  // namespace

// Only the low 32 bits of a handle count.
ParentLink::ParentLink()
    : input_(HandleToLong(copyOf(GetStdHandle(STD_INPUT_HANDLE)))),
      output_(HandleToLong(copyOf(GetStdHandle(STD_OUTPUT_HANDLE)))) {
    replaceStandardStreams();
    // No dialog, debugger or error report may wait for a user who sees none of them.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
    SetUnhandledExceptionFilter(onCrash);
    _set_error_mode(_OUT_TO_STDERR);
}

std::string ParentLink::receiveLine() const {
    HANDLE input = LongToHandle(input_);  // NOLINT(performance-no-int-to-ptr): a handle is no address.
    std::string line;
    while (!line.ends_with('\n') && readMore(input, line)) {
    }
    // The parent's job object ends us with it. Watching the pipe is for where it was refused one.
    std::thread([input] {
        do {
            Sleep(50);
            const std::unique_lock lock(printed().reading, std::try_to_lock);
            if (lock) printed().passOn();
        } while (PeekNamedPipe(input, nullptr, 0, nullptr, nullptr, nullptr));
        endAtOnce(1);
    }).detach();
    return line;
}

void ParentLink::sendLine(std::string_view line) const {
    HANDLE output = LongToHandle(output_);  // NOLINT(performance-no-int-to-ptr): a handle is no address.
    // The first line feed parts this line from any junk that a driver wrote to our handle.
    if (!writeAll(output, '\n' + std::string(line) + '\n')) endAtOnce(1);
}

std::string captureStandardOutput(const std::function<void()>& work) {
    const auto flush = [] {
        for (const CRuntime& runtime : runtimes()) runtime.flush(nullptr);
    };
    flush();
    const std::scoped_lock lock(printed().reading);
    printed().passOn();
    work();
    flush();
    return readAvailable(printed().pipe.reader.get());
}

bool capturesAllOutput() {
    return false;
}

}  // namespace clscope::os
