#include "core/analysis/runs/sizes.h"

#include "core/base/foreign_text.h"

namespace clscope::analysis {
namespace {

/// As in a scenario file: small enough for a size in bytes not to wrap.
constexpr std::uint64_t largestSize = std::uint64_t{1} << 48U;

Result<std::uint64_t> parseSize(std::string_view text, const Dictionary<std::string>& macros) {
    std::uint64_t size = 1;
    for (char operation = '*';;) {
        const std::size_t end = text.find_first_of("*/");
        const std::string_view word = trimmed(text.substr(0, end));
        const auto macro = macros.find(word);
        const auto factor = parseUnsigned(macro == macros.end() ? word : macro->second);
        if (factor.value_or(0) == 0)
            return failure(formatText("\"{}\" is neither a whole number above zero nor a macro that is one",
                                      shortened(word, 40)));
        if (operation == '/' && size % *factor != 0)
            return failure(formatText("{} does not divide {}", *factor, size));
        if (operation == '*' && *factor > largestSize / size) return failure("it is more than 2^48");
        size = operation == '*' ? size * *factor : size / *factor;
        if (end == std::string_view::npos) return size;
        operation = text[end];
        text.remove_prefix(end + 1);
    }
}

}  // namespace

Result<Numbers> parseSizes(std::string_view text, const Dictionary<std::string>& macros) {
    Numbers sizes;
    std::uint64_t product = 1;
    for (const std::string& each : lines(replaced(replaced(text, "×", ","), ",", "\n") + "\n")) {
        const bool whole = macros.contains(trimmed(each)) || parseUnsigned(trimmed(each));
        for (const std::string& part : whole ? Strings{each} : lines(replaced(each, "x", "\n") + "\n")) {
            const auto size = parseSize(part, macros);
            if (!size) return failure(size.error());
            if (*size > largestSize / product) return failure("it is more than 2^48");
            product *= sizes.emplace_back(*size);
        }
    }
    if (sizes.empty() || sizes.size() > 3) return failure("it needs one to three sizes");
    return sizes;
}

std::string sizesText(const Numbers& sizes, std::string_view separator) {
    Strings texts;
    for (const auto size : sizes) texts.push_back(formatText("{}", size));
    return join(texts, separator);
}

Dictionary<std::string> macrosIn(const std::string& options) {
    Dictionary<std::string> macros;
    for (const std::string& option : split(replaced(options, "-D ", "-D"), " ")) {
        const std::size_t equals = std::min(option.find('='), option.size());
        if (option.starts_with("-D") && equals >= 2)
            macros[option.substr(2, equals - 2)] = equals < option.size() ? option.substr(equals + 1) : "1";
    }
    return macros;
}

}  // namespace clscope::analysis
