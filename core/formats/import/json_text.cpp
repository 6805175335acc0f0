#include "core/formats/import/json_text.h"

#include "core/base/ascii.h"
#include "core/formats/import/limits.h"
#include "core/formats/import/readers.h"
#include "core/formats/import/words.h"

namespace clscope::importing {
namespace {

/// Where the string that starts at `quote` ends.
std::size_t closingQuote(std::string_view text, std::size_t quote) {
    std::size_t at = quote + 1;
    while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
    return at;
}

/// Whether a line that starts outside a string cannot go on from the JSON `before` it.
bool isMessage(std::string_view line, std::string_view before) {
    const auto starts = [&](std::string_view word) { return line.starts_with(word); };
    const bool afterValue = !before.empty() && (isDigit(before.back()) || before.ends_with("null") ||
                                                before.ends_with("true") || before.ends_with("false") ||
                                                contains(",{}[]\"", before.substr(before.size() - 1)));
    return afterValue && isAlphanumeric(line.front()) && !isDigit(line.front()) &&
           line.find_first_of("\"{") == std::string_view::npos && !starts("true") && !starts("false") &&
           !starts("null");
}

/// As jsonExtent(), but with the brackets that are open at the end of the text.
JsonExtent scanBrackets(std::string_view text) {
    std::string open;
    std::size_t length = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"') at = closingQuote(text, at);
        if (c == '{' || c == '[') open += c == '{' ? '}' : ']';
        if (c == '}' || c == ']') open.pop_back();
        if (c == '}') length = at + 1;
        if (open.empty() && at < text.size()) return {.length = at + 1, .whole = true};
    }
    return {.length = length, .closers = {open.rbegin(), open.rend()}};
}

}  // namespace

JoinedLines::JoinedLines(Paste& paste) : paste_(paste) {
    std::uint32_t width = 0;
    for (const Line& line : paste.lines) width = std::max(width, line.width);
    // A terminal fills every line, and breaks anywhere.
    const auto full = static_cast<std::size_t>(std::ranges::count(paste.lines, width, &Line::width));
    const bool brokenAnywhere = full > 2 && full * 4 > paste.lines.size() * 3;
    bool runsOn = false;
    bool quoted = false;
    for (const Line& line : paste.lines) {
        if (!quoted && !runsOn && isMessage(line.text, text_)) {
            starts_.push_back(text_.size());
            skipped_.push_back(true);
            continue;
        }
        skipped_.push_back(false);
        quoted = quoted != (std::ranges::count(line.text, '"') % 2 == 1);
        if (!text_.empty() && (!runsOn || line.spaced)) text_ += ' ';
        runsOn = brokenAnywhere && line.width == width;
        starts_.push_back(text_.size());
        text_ += line.text;
    }
}

std::size_t JoinedLines::lineAt(std::size_t offset) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin()) - 1;
}

std::uint32_t JoinedLines::lineNumberAt(std::size_t offset) const {
    return paste_.lines[lineAt(offset)].number;
}

void JoinedLines::markUnderstood(std::size_t from, std::size_t to) {
    for (std::size_t line = lineAt(from); line < starts_.size() && starts_[line] < to; ++line)
        paste_.lines[line].understood = !skipped_[line];
}

bool mentions(const Paste& paste, std::string_view part) {
    return std::ranges::any_of(paste.lines, [&](const Line& line) { return contains(line.text, part); });
}

JsonExtent jsonExtent(std::string_view text) {
    if (text.empty() || !contains("\"[{", text.substr(0, 1))) {
        const auto end = text.find_first_of(",]} ");
        return {.length = std::min(end, text.size()), .whole = end != std::string_view::npos};
    }
    const JsonExtent all = scanBrackets(text);
    return all.whole ? all : scanBrackets(text.substr(0, all.length));
}

std::map<std::string_view, std::size_t> listLengths(std::string_view object) {
    constexpr std::size_t mostLists = 64;
    std::map<std::string_view, std::size_t> lengths;
    std::string_view key;
    std::ptrdiff_t depth = 0;
    for (std::size_t at = 0; at < object.size() && lengths.size() < mostLists; ++at) {
        const char c = object[at];
        if (c == '"') {
            const std::size_t start = std::exchange(at, closingQuote(object, at)) + 1;
            if (depth == 1) key = object.substr(start, at - start);
        }
        if (c == '{' || c == '[') ++depth;
        if (c == '}' || c == ']') --depth;
        if (c == ',' && depth == 2) ++lengths.try_emplace(key, 1).first->second;
    }
    return lengths;
}

std::optional<std::size_t> findObject(std::string_view text, std::initializer_list<std::string_view> keys) {
    for (auto at = text.find('{'); at != std::string_view::npos; at = text.find('{', at + 1)) {
        std::string_view rest = text.substr(at + 1);
        takeAny(rest, blanks);
        if (take(rest, "\"") && includes(keys, rest.substr(0, rest.substr(0, 32).find('"')))) return at;
    }
    return std::nullopt;
}

Reading readPastedReport(Paste& paste) {
    if (!mentions(paste, "\"clscope-report\"")) return std::nullopt;
    const JoinedLines joined(paste);
    const auto start = findObject(joined.text(), {"format", "complete"});
    if (!start) return std::nullopt;
    const JsonExtent extent = jsonExtent(joined.text().substr(*start));
    if (!extent.whole) return failure("it is a clscope report that is cut short");
    return readWithinLimits(joined.text().substr(*start, extent.length));
}

}  // namespace clscope::importing
