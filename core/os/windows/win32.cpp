#include "core/os/windows/win32.h"

#include <array>

#include "core/base/text.h"
#include "core/base/units.h"

namespace clscope::os {

std::wstring toWide(std::string_view text) {
    std::wstring wide(text.size(), L'\0');
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), wide.data(),
                                    static_cast<int>(wide.size())));
    return wide;
}

std::string toUtf8(std::wstring_view text) {
    std::string bytes(text.size() * 3, '\0');
    bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), bytes.data(),
                                     static_cast<int>(bytes.size()), nullptr, nullptr));
    return bytes;
}

std::string errorText(DWORD code) {
    std::array<wchar_t, 512> buffer{};
    const DWORD length = FormatMessageW(
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK, nullptr,
        code, 0, buffer.data(), static_cast<DWORD>(buffer.size()), nullptr);
    std::string words(trimmed(replaced(toUtf8({buffer.data(), length}), "%1", "It")));
    if (words.ends_with('.')) words.pop_back();
    return formatText("{} (Windows error {})", words.empty() ? "It failed" : words, code);
}

std::string pathOfModule(HMODULE module) {
    return toUtf8(
        textFrom([&](wchar_t* into, DWORD room) { return GetModuleFileNameW(module, into, room); }));
}

Pipe Pipe::make() {
    HANDLE reader = nullptr;
    HANDLE writer = nullptr;
    if (!CreatePipe(&reader, &writer, nullptr, mebi)) return Pipe();
    return {.reader = Handle(reader), .writer = Handle(writer)};
}

std::string readAvailable(HANDLE pipe) {
    DWORD count = 0;
    if (!PeekNamedPipe(pipe, nullptr, 0, nullptr, &count, nullptr) || count == 0) return {};
    std::string bytes(count, '\0');
    bytes.resize(ReadFile(pipe, bytes.data(), count, &count, nullptr) ? count : 0);
    return bytes;
}

bool readMore(HANDLE file, std::string& text) {
    std::array<char, 65536> block{};
    DWORD count = 0;
    if (!ReadFile(file, block.data(), static_cast<DWORD>(block.size()), &count, nullptr)) return false;
    text.append(block.data(), count);
    // In a pipe, no bytes are only an empty write; its end is an error of its own.
    if (count > 0 || GetFileType(file) == FILE_TYPE_PIPE) return true;
    SetLastError(ERROR_HANDLE_EOF);
    return false;
}

bool writeAll(HANDLE file, std::string_view bytes) {
    while (!bytes.empty()) {
        DWORD count = 0;
        const auto most = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 64 * kibi));
        if (!WriteFile(file, bytes.data(), most, &count, nullptr)) return false;
        bytes.remove_prefix(count);
    }
    return true;
}

}  // namespace clscope::os
