#pragma once

#include "core/base/text.h"

namespace clscope::analysis {

/// One build option: "-w", or -D or -I with its value, whether or not a blank parts the two.
struct OptionWord {
    /// As it was written.
    std::string text;
    /// "-D" or "-I"; empty for any other.
    std::string flag;
    /// What follows the flag, without quotation marks.
    std::string value;
};

std::vector<OptionWord> optionWords(std::string_view options);
/// The options as one text again.
std::string joinOptions(const std::vector<OptionWord>& words);
/// What follows the last -cl-std=; empty without one.
std::string languageOption(std::string_view options);
/// With this in place of any -cl-std. An empty `language` leaves the option out.
std::string withLanguage(const std::string& options, std::string_view language);

}  // namespace clscope::analysis
