#include "core/scenario/c_text.h"

#include "core/base/ascii.h"

namespace clscope::scenario {

std::string cString(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        // A question mark could start a trigraph.
        if (c == '"' || c == '\\' || c == '?') literal += '\\';
        if (c == '\n') {
            literal += "\\n";
        } else {
            literal += c >= ' ' && c <= '~' ? std::string(1, c)
                                            : formatText("\\{:03o}", static_cast<unsigned char>(c));
        }
    }
    return literal + "\"";
}

std::string cComment(std::string_view text) {
    std::string safe = replaced(replaced(text, "×", "x"), "µ", "u");
    std::ranges::replace_if(safe, [](char c) { return c < ' ' || c > '~' || c == '?' || c == '\\'; }, '_');
    return replaced(replaced(safe, "*/", "* /"), "/*", "/ *");
}

std::string cIdentifier(std::string_view text) {
    std::string safe(text);
    std::ranges::replace_if(safe, [](char c) { return !isWordCharacter(c); }, '_');
    return safe;
}

std::string cList(const Strings& items) {
    constexpr std::size_t lineLength = 100;
    std::string text;
    std::size_t lineStart = 0;
    for (const std::string& item : items) {
        if (!text.empty() && text.size() - lineStart + item.size() > lineLength) {
            lineStart = text.size();
            text += ",\n    ";
        } else if (!text.empty()) {
            text += ", ";
        }
        text += item;
    }
    return text;
}

}  // namespace clscope::scenario
