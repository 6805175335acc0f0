#include "core/base/foreign_text.h"

#include <utf8cpp/utf8.h>

#include "core/base/text.h"

namespace clscope {
namespace {

bool continues(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

Result<std::string> fromUtf16(std::string_view bytes, bool bigEndian) {
    std::u16string units;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        const auto high = static_cast<unsigned char>(bytes[bigEndian ? at : at + 1]);
        const auto low = static_cast<unsigned char>(bytes[bigEndian ? at + 1 : at]);
        units += static_cast<char16_t>((high * 256) + low);
    }
    try {
        return utf8::utf16to8(units);
    } catch (const utf8::exception&) {
        return failure("it is marked as UTF-16, and has half a character in it");
    }
}

}  // namespace

std::string validUtf8(std::string_view bytes) {
    return utf8::is_valid(bytes) ? std::string(bytes) : utf8::replace_invalid(bytes);
}

std::string printable(std::string_view text) {
    const std::string valid = validUtf8(text);
    std::string safe;
    safe.reserve(valid.size());
    for (auto at = valid.begin(); at != valid.end();) {
        const auto code = static_cast<unsigned>(utf8::unchecked::next(at));
        const bool control = (code < 0x20 && code != '\n' && code != '\t') || (code >= 0x7F && code < 0xA0);
        const bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
        if (control) {
            safe += formatText("\\x{:02x}", code);
        } else if (reorders) {
            safe += formatText("\\u{:04x}", code);
        } else {
            utf8::unchecked::append(code, std::back_inserter(safe));
        }
    }
    return safe;
}

std::string printableLine(std::string_view text) {
    std::string line = printable(text);
    std::ranges::replace_if(line, [](char c) { return c == '\n' || c == '\t'; }, ' ');
    return line;
}

Result<std::string> decodeTextFile(std::string_view bytes) {
    const bool big = bytes.starts_with("\xFE\xFF");
    auto decoded = big || bytes.starts_with("\xFF\xFE") ? fromUtf16(bytes, big) : validUtf8(bytes);
    if (!decoded) return decoded;
    std::string text = std::move(*decoded);
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    if (text.find('\r') == std::string::npos) return text;
    text = replaced(text, "\r\n", "\n");
    std::ranges::replace(text, '\r', '\n');
    return text;
}

std::string shortened(std::string_view text, std::size_t most) {
    if (text.size() <= most) return std::string(text);
    while (most > 0 && continues(text[most])) --most;
    return std::string(text.substr(0, most)) + "…";
}

std::size_t characterCount(std::string_view text) {
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continues));
}

std::string shellQuoted(std::string_view word) {
    const std::string home = word.starts_with("~/") && word.size() > 2 ? "~/" : "";
    word.remove_prefix(home.size());
    constexpr std::string_view plain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,";
    if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos)
        return home + std::string(word);
    return home + "'" + replaced(word, "'", R"('\'')") + "'";
}

}  // namespace clscope
