#include "core/catalog/compiler_log.h"

#include <array>

#include "core/base/ascii.h"
#include "core/base/foreign_text.h"

namespace clscope::catalog {
namespace {

constexpr std::string_view decimalDigits = "0123456789";

std::string_view withoutSeverity(std::string_view text) {
    for (const std::string_view noise : {": ", "fatal ", "catastrophic ", "error: ", "warning: "}) {
        if (text.starts_with(noise)) text.remove_prefix(noise.size());
    }
    return trimmed(text);
}

/// Clang shows the source under a message, as "  12 | text".
bool isExcerpt(std::string_view line) {
    const auto bar = line.find_first_not_of(" 0123456789");
    return bar != std::string_view::npos && bar > 0 && line[bar] == '|';
}

/// What stands between each pair of quotation marks.
Strings quotations(std::string_view text) {
    Strings found;
    for (auto open = text.find_first_of("'\""); open != std::string_view::npos;) {
        const auto close = text.find(text[open], open + 1);
        if (close == std::string_view::npos) break;
        found.emplace_back(text.substr(open + 1, close - open - 1));
        open = text.find_first_of("'\"", close + 1);
    }
    return found;
}

std::string quotedIfSays(const LogMessage& error, std::initializer_list<std::string_view> signs) {
    const Strings quoted = quotations(error.text);
    const bool says = std::ranges::any_of(signs, [&](auto sign) { return contains(error.text, sign); });
    return says && !quoted.empty() ? quoted.front() : "";
}

Strings identifiersOf(std::string text) {
    std::ranges::replace_if(text, [](char c) { return !isWordCharacter(c); }, ' ');
    return split(text, " ");
}

/// Built-ins are overloaded, so their symbols are mangled as in C++. PoCL also gives them a prefix.
std::string nameInSource(std::string_view symbol) {
    if (symbol.starts_with("_Z")) {
        const auto name = std::min(symbol.find_first_not_of(decimalDigits, 2), symbol.size());
        if (const auto length = parseUnsigned(symbol.substr(2, name - 2)))
            symbol = symbol.substr(name, *length);
    }
    return std::string(symbol.starts_with("_cl_") ? symbol.substr(4) : symbol);
}

}  // namespace

std::optional<LogMessage> parseLogLine(std::string_view line) {
    // Whichever word comes first: a warning may be about a variable called error.
    const auto first = [&](std::string_view word) { return line.find(formatText("{}: ", word)); };
    const auto other = std::min({first("warning"), first("note"), first("remark")});
    const bool isError = first("error") < other;
    if (isExcerpt(line) || (!isError && (other == std::string_view::npos || other != first("warning"))))
        return std::nullopt;
    for (const std::string_view lead : {", line ", ":"}) {
        for (auto at = line.find(lead); at != std::string_view::npos; at = line.find(lead, at + 1)) {
            const std::string_view rest = line.substr(at + lead.size());
            const auto end = rest.find_first_not_of(decimalDigits);
            const auto number = parseUnsigned(rest.substr(0, end));
            if (!number || end == std::string_view::npos || rest[end] != ':') continue;
            const std::string_view text = rest.substr(std::min(rest.find(": ", end), rest.size()));
            return LogMessage{.file = replaced(withoutSeverity(line.substr(0, at)), "\"", ""),
                              .line = *number,
                              .isError = isError,
                              .text = std::string(withoutSeverity(text))};
        }
    }
    return std::nullopt;
}

std::vector<LogMessage> errorsIn(std::string_view log) {
    std::vector<LogMessage> errors;
    for (const std::string& line : lines(log)) {
        // Line 0 is a back end's way to name no line.
        if (auto message = parseLogLine(line); message && message->isError && message->line > 0)
            errors.push_back(std::move(*message));
    }
    return errors;
}

std::string shortenedLog(std::string_view log, std::size_t most) {
    if (log.size() <= most) return std::string(log);
    const auto lineAt = [&](std::size_t offset) { return log.rfind('\n', offset) + 1; };
    // Where no error names a line, a linker has the last word.
    std::size_t resume = std::min(log.find('\n', log.size() - (most / 2)), log.size() - 1) + 1;
    for (std::size_t at = log.find("error: "); at != std::string_view::npos;) {
        const std::size_t end = log.find('\n', at);
        const auto message = parseLogLine(log.substr(lineAt(at), end - lineAt(at)));
        if (message && message->isError) {
            resume = lineAt(at);
            break;
        }
        at = log.find("error: ", end);
    }
    if (resume <= most / 2) return shortened(log, most);
    const std::string_view head = log.substr(0, lineAt(most / 4));
    const auto left = std::ranges::count(log.substr(head.size(), resume - head.size()), '\n');
    return formatText("{}… {} left out …\n{}", head, counted(static_cast<std::size_t>(left), "line"),
                      shortened(log.substr(resume), most - head.size()));
}

std::string undeclaredName(const LogMessage& error) {
    return nameInSource(
        quotedIfSays(error, {"undeclared identifier", "undeclared function", "unknown type name",
                             "implicit declaration of function", "\" is undefined"}));
}

std::string missingHeader(const LogMessage& error) {
    return quotedIfSays(error, {"file not found", "open source file"});
}

bool isSyntaxError(const LogMessage& error) {
    return error.text.starts_with("expected ") || error.text.starts_with("extraneous ") ||
           error.text.starts_with("unterminated ");
}

Strings namesIn(const LogMessage& error) {
    const std::string text = error.text.substr(0, error.text.find("did you mean"));
    Strings names;
    for (const std::string& word : identifiersOf(join(quotations(text), " ")))
        appendOnce(names, nameInSource(word));
    for (const std::string& word : identifiersOf(text)) {
        if (word.starts_with("cl_") || word.starts_with("__opencl_c_")) appendOnce(names, word);
    }
    return names;
}

std::vector<Unresolved> unresolvedIn(std::string_view log) {
    constexpr std::array signs{"Unresolved external reference to",
                               "Unresolved extern function",
                               "Undefined external function:",
                               "Cannot find symbol",
                               "Symbols not found:",
                               "undefined hidden symbol:",
                               "undefined symbol:",
                               "undefined reference to",
                               "Can't find clc function"};
    std::vector<Unresolved> names;
    for (const std::string& line : lines(log)) {
        for (const std::string_view sign : signs) {
            const auto at = line.find(sign);
            if (at == std::string::npos) continue;
            const Strings words = split(line.substr(at + sign.size()), " \"'`[],(");
            if (!words.empty()) names.push_back({nameInSource(words[0]), words[0].starts_with("_Z")});
        }
    }
    return names;
}

bool admitsInternalError(std::string_view log) {
    constexpr std::array signs{"internal error", "internal compiler error", "LLVM ERROR",
                               "Cannot select",  "SPIR-V parsing FAILED",   "OCLGRIND FATAL ERROR"};
    return std::ranges::any_of(signs, [&](const char* sign) { return containsIgnoringCase(log, sign); });
}

std::optional<Overflow> overflowIn(std::string_view log) {
    // NVIDIA's ptxas and AMD's back end. Each goes on with what is needed, and then with the limit.
    static constexpr auto signs = std::to_array<std::pair<std::string_view, Overflow::Of>>({
        {"uses too much shared data (", Overflow::Of::Local},
        {"local memory (", Overflow::Of::Local},
        {"uses too much global constant data (", Overflow::Of::Constant},
        {"uses too much parameter space (", Overflow::Of::Arguments},
    });
    for (const auto& [sign, memory] : signs) {
        const auto at = log.find(sign);
        if (at == std::string_view::npos) continue;
        std::vector<std::uint64_t> sizes;
        for (const std::string& word : split(log.substr(at, log.find('\n', at) - at), " (),")) {
            if (const auto size = parseUnsigned(word)) sizes.push_back(*size);
        }
        if (sizes.size() >= 2 && sizes[0] > sizes[1]) return Overflow{memory, sizes[0], sizes[1]};
    }
    return std::nullopt;
}

}  // namespace clscope::catalog
