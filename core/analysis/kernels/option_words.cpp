#include "core/analysis/kernels/option_words.h"

namespace clscope::analysis {
namespace {

constexpr std::string_view languageFlag = "-cl-std=";

/// Blanks part words, except between quotation marks or after a backslash.
Strings blankSeparated(std::string_view options) {
    Strings words{""};
    bool quoted = false;
    for (const char c : options) {
        if (c == '"') quoted = !quoted;
        const bool parts = (c == ' ' || c == '\t' || c == '\n') && !quoted && !words.back().ends_with('\\');
        if (parts)
            words.emplace_back();
        else
            words.back() += c;
    }
    std::erase(words, "");
    return words;
}

}  // namespace

std::vector<OptionWord> optionWords(std::string_view options) {
    const Strings words = blankSeparated(options);
    std::vector<OptionWord> found;
    for (std::size_t at = 0; at < words.size(); ++at) {
        OptionWord& word = found.emplace_back(OptionWord{.text = words[at]});
        if ((word.text == "-D" || word.text == "-I") && at + 1 < words.size()) word.text += " " + words[++at];
        const std::string plain = replaced(replaced(word.text, "\"", ""), "\\ ", " ");
        if (!plain.starts_with("-D") && !plain.starts_with("-I")) continue;
        word.flag = plain.substr(0, 2);
        word.value = trimmed(std::string_view(plain).substr(2));
    }
    return found;
}

std::string joinOptions(const std::vector<OptionWord>& words) {
    Strings texts;
    for (const OptionWord& word : words) {
        if (!word.text.empty()) texts.push_back(word.text);
    }
    return join(texts, " ");
}

std::string languageOption(std::string_view options) {
    std::string language;
    for (const OptionWord& word : optionWords(options)) {
        if (word.text.starts_with(languageFlag)) language = word.text.substr(languageFlag.size());
    }
    return language;
}

std::string withLanguage(const std::string& options, std::string_view language) {
    std::vector<OptionWord> words = optionWords(options);
    std::erase_if(words, [](const OptionWord& word) { return word.text.starts_with(languageFlag); });
    if (!language.empty()) words.push_back({.text = formatText("{}{}", languageFlag, language)});
    return joinOptions(words);
}

}  // namespace clscope::analysis
