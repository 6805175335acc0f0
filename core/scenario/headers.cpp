#include "core/scenario/headers.h"

#include "core/base/units.h"
#include "core/scenario/c_text.h"

namespace clscope::scenario {
namespace {

constexpr std::size_t deepestInclude = 32;
constexpr std::size_t largestWithHeaders = 24 * mebi;

/// What follows the # of a directive.
std::string_view directiveIn(std::string_view line) {
    line = trimmed(line);
    return line.starts_with('#') ? trimmed(line.substr(1)) : "";
}

/// Whether a block comment is open at the end of the line.
bool endsInComment(std::string_view line, bool open) {
    while (true) {
        const std::size_t mark = line.find(open ? "*/" : "/*");
        if (mark == std::string_view::npos || (!open && line.find("//") < mark)) return open;
        line.remove_prefix(mark + 2);
        open = !open;
    }
}

std::string includedName(std::string_view directive) {
    const std::string_view rest = trimmed(directive.substr(std::string_view("include").size()));
    if (!rest.starts_with('"') && !rest.starts_with('<')) return {};
    return std::string(rest.substr(1, rest.find_first_of("\">", 1) - 1));
}

class Inliner {
public:
    explicit Inliner(const FindHeader& find) : find_(find) {}

    void add(const std::string& source, std::string_view name) {
        std::size_t number = 0;
        bool comment = false;
        bool shifted = false;
        for (const std::string& line : lines(source)) {
            ++number;
            const std::string_view directive = comment ? "" : directiveIn(line);
            comment = endsInComment(line, comment);
            const bool inlined =
                directive.starts_with("include") && !comment && include(includedName(directive));
            if (!inlined) text += (directive == "pragma once" && !open_.empty() ? "" : line) + "\n";
            shifted = shifted || inlined;
            // A branch that is skipped takes its #line along, but not its lines.
            const bool branches = directive.starts_with("el") || directive.starts_with("endif");
            if (inlined || (shifted && branches && !comment && !line.ends_with('\\')))
                text += formatText("#line {} {}\n", number + 1, cString(name));
        }
    }

    std::string text;
    std::string error;
    bool changed = false;

private:
    bool include(const std::string& name) {
        if (open_.size() >= deepestInclude) error = "its headers include each other too deeply";
        if (text.size() > largestWithHeaders)
            error = "with its headers it is larger than " + formatBytes(largestWithHeaders);
        const auto header = error.empty() ? find_(name, open_.empty() ? "" : open_.back()) : std::nullopt;
        if (!header) return false;
        changed = true;
        // A header within itself is left empty, as its guard would leave it.
        if (includes(open_, header->identity)) return true;
        appendOnce(seen_, header->identity);
        const bool once = contains(header->text, "#pragma once");
        if (once)
            text += formatText("#ifndef CLSCOPE_ONCE_{0}\n#define CLSCOPE_ONCE_{0}\n",
                               std::ranges::find(seen_, header->identity) - seen_.begin());
        text += formatText("#line 1 {}\n", cString(fileName(name)));
        open_.push_back(header->identity);
        add(header->text, fileName(name));
        open_.pop_back();
        if (once) text += "#endif\n";
        return true;
    }

    const FindHeader& find_;
    Strings open_;
    Strings seen_;
};

}  // namespace

Result<std::string> withHeaders(const std::string& source, const FindHeader& find) {
    if (!contains(source, "include")) return source;
    Inliner inliner(find);
    inliner.add(source, mainFileName);
    if (!inliner.error.empty()) return failure(inliner.error);
    return inliner.changed ? inliner.text : source;
}

std::pair<std::string, std::uint64_t> originOf(std::string_view source, std::uint64_t line) {
    const Strings all = lines(source);
    for (std::uint64_t at = std::min<std::uint64_t>(line, all.size() + 1); at-- > 1;) {
        const Strings words = split(directiveIn(all[at - 1]), " \"");
        if (words.size() < 3 || words[0] != "line" || !parseUnsigned(words[1])) continue;
        return {words[2] == mainFileName ? "" : words[2], *parseUnsigned(words[1]) + line - at - 1};
    }
    return {"", line};
}

bool namesPath(std::string_view option) {
    return option.starts_with("-I") || option.starts_with("-i") || option.starts_with("--include") ||
           option.starts_with('@');
}

}  // namespace clscope::scenario
