#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <windows.h>

namespace clscope::os {

/// Owns a handle. Windows has two values for "none", and both become null.
class Handle {
public:
    explicit Handle(HANDLE handle = nullptr) : handle_(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}

    [[nodiscard]] HANDLE get() const { return handle_.get(); }
    HANDLE release() { return handle_.release(); }
    explicit operator bool() const { return handle_ != nullptr; }

private:
    struct Close {
        void operator()(HANDLE handle) const { CloseHandle(handle); }
    };
    std::unique_ptr<void, Close> handle_;
};

std::wstring toWide(std::string_view text);
std::string toUtf8(std::wstring_view text);

/// "Access is denied (Windows error 5)". The words may be in any language; the number can be looked up.
std::string errorText(DWORD code = GetLastError());

/// The text from a call that takes a buffer and its size, and returns a length that is not below that
/// size when the buffer is too small. Empty on failure.
std::wstring textFrom(const auto& call) {
    for (std::wstring text(MAX_PATH, L'\0');; text.resize(text.size() * 2)) {
        const DWORD length = call(text.data(), static_cast<DWORD>(text.size()));
        if (length < text.size()) return text.substr(0, length);
    }
}

/// A function of a library that is loaded already; null when either is absent.
template <class Function>
Function functionIn(const wchar_t* library, const char* name) {
    HMODULE module = GetModuleHandleW(library);
    void* address = module ? reinterpret_cast<void*>(GetProcAddress(module, name)) : nullptr;
    return reinterpret_cast<Function>(address);
}

/// The file of a loaded library, or of the program for null.
std::string pathOfModule(HMODULE module);

struct Pipe {
    Handle reader;
    Handle writer;

    /// Roomy, so that a writer seldom waits for a reader that only looks now and then.
    static Pipe make();
};

/// What a pipe holds now, without waiting for more.
std::string readAvailable(HANDLE pipe);
/// Appends what comes next; false at the end or on failure, with the last error set.
bool readMore(HANDLE file, std::string& text);
/// False on failure, with the last error set.
bool writeAll(HANDLE file, std::string_view bytes);

}  // namespace clscope::os
