#include "core/base/foreign_text.h"

#include "core/base/text.h"

namespace clscope {
namespace {

constexpr char32_t replacement = 0xFFFD;

bool continues(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

bool isSurrogate(char32_t code) {
    return code >= 0xD800 && code <= 0xDFFF;
}

char32_t takeCharacter(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    if (lead < 0x80) return lead;
    if (lead < 0xC2 || lead > 0xF4) return replacement;
    const std::size_t rest = 1U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
    if (text.size() < rest) return replacement;
    char32_t code = lead & (0x3FU >> rest);
    for (const char byte : text.substr(0, rest)) {
        if (!continues(byte)) return replacement;
        code = (code << 6U) | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    const bool overlong = (rest == 2 && code < 0x800) || (rest == 3 && code < 0x10000);
    if (overlong || isSurrogate(code) || code > 0x10FFFF) return replacement;
    text.remove_prefix(rest);
    return code;
}

void appendCharacter(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    unsigned rest = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
    text += static_cast<char>((0xFF80U >> rest) | (code >> (6 * rest)));
    while (rest-- > 0) text += static_cast<char>(0x80U | ((code >> (6 * rest)) & 0x3FU));
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
    const auto unit = [&](std::size_t at) -> char32_t {
        const char32_t first = static_cast<unsigned char>(bytes[at]);
        const char32_t second = static_cast<unsigned char>(bytes[at + 1]);
        return bigEndian ? (first << 8U) | second : (second << 8U) | first;
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t code = unit(at);
        if ((code & 0xFC00U) == 0xD800 && at + 3 < bytes.size() && (unit(at + 2) & 0xFC00U) == 0xDC00) {
            at += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10U) + (unit(at) & 0x3FFU);
        }
        appendCharacter(text, isSurrogate(code) ? replacement : code);
    }
    return text;
}

}  // namespace

std::string validUtf8(std::string_view bytes) {
    std::string text;
    text.reserve(bytes.size());
    while (!bytes.empty()) {
        const auto ascii = static_cast<std::size_t>(
            std::ranges::find_if(bytes, [](char c) { return static_cast<unsigned char>(c) >= 0x80; }) -
            bytes.begin());
        text += bytes.substr(0, ascii);
        bytes.remove_prefix(ascii);
        if (!bytes.empty()) appendCharacter(text, takeCharacter(bytes));
    }
    return text;
}

std::string printable(std::string_view text) {
    std::string safe;
    safe.reserve(text.size());
    while (!text.empty()) {
        const char32_t code = takeCharacter(text);
        const bool control = (code < 0x20 && code != '\n' && code != '\t') || (code >= 0x7F && code < 0xA0);
        const bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
        if (control) {
            safe += formatText("\\x{:02x}", static_cast<unsigned>(code));
        } else if (reorders) {
            safe += formatText("\\u{:04x}", static_cast<unsigned>(code));
        } else {
            appendCharacter(safe, code);
        }
    }
    return safe;
}

std::string printableLine(std::string_view text) {
    std::string line = printable(text);
    std::ranges::replace_if(line, [](char c) { return c == '\n' || c == '\t'; }, ' ');
    return line;
}

std::string decodeTextFile(std::string_view bytes) {
    // Without a BOM, UTF-16 shows in the zero bytes of its first two characters.
    const auto zeroesFrom = [&](std::size_t at) {
        return bytes.size() >= 4 && bytes[at] == 0 && bytes[at + 2] == 0 && bytes[1 - at] != 0;
    };
    const bool big = bytes.starts_with("\xFE\xFF") || zeroesFrom(0);
    const bool little = bytes.starts_with("\xFF\xFE") || zeroesFrom(1);
    std::string text = big || little ? fromUtf16(bytes, big) : validUtf8(bytes);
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
