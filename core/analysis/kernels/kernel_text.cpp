#include "core/analysis/kernels/kernel_text.h"

#include <map>

#include "core/base/ascii.h"
#include "core/base/foreign_text.h"

namespace clscope::analysis {
namespace {

std::size_t lengthOfNext(std::string_view rest) {
    const auto through = [&](std::string_view end, std::size_t from) {
        return std::min(rest.find(end, from), rest.size() - end.size()) + end.size();
    };
    if (rest.starts_with("//")) return through("\n", 2);
    if (rest.starts_with("/*")) return through("*/", 2);
    if (rest.starts_with('"')) {
        std::size_t at = 1;
        while (at < rest.size() && rest[at] != '"' && rest[at] != '\n') at += rest[at] == '\\' ? 2 : 1;
        return std::min(at + 1, rest.size());
    }
    return std::max<std::size_t>(
        1, static_cast<std::size_t>(std::ranges::find_if_not(rest, isWordCharacter) - rest.begin()));
}

bool isAccess(std::string_view word) {
    if (word.starts_with("__")) word.remove_prefix(2);
    return word == "read_only" || word == "write_only" || word == "read_write";
}

/// The image argument declared by the type at `at`.
std::optional<WrittenImage> declarationAt(const std::vector<Token>& tokens, std::size_t at) {
    if (!tokens[at].text.starts_with("image") || !tokens[at].text.ends_with("_t")) return std::nullopt;
    WrittenImage image{.type = tokens[at]};
    std::size_t name = at + 1;
    for (; name < tokens.size() && (isAccess(tokens[name].text) || tokens[name].text == "const"); ++name) {
        if (isAccess(tokens[name].text)) image.access = tokens[name];
    }
    for (std::size_t before = at;
         before > 0 && at - before < 3 && isWordCharacter(tokens[before - 1].text[0]); --before) {
        // An unknown word may be a macro for a qualifier, so it is taken as one.
        if (tokens[before - 1].text != "const") image.access = tokens[before - 1];
    }
    if (name == tokens.size()) return std::nullopt;
    image.name = tokens[name];
    return image;
}

}  // namespace

Result<std::string> kernelText(std::string_view bytes) {
    auto text = decodeTextFile(bytes);
    if (!text) return text;
    if (trimmed(*text).empty()) return failure("it is empty");
    // A compiler would silently stop at the first zero byte.
    if (text->find('\0') != std::string::npos)
        return failure("it is a binary file, not source text, or is UTF-16 with no byte-order mark");
    return text;
}

std::vector<Token> tokenise(std::string_view source) {
    std::vector<Token> tokens;
    std::size_t line = 1;
    for (std::size_t at = 0; at < source.size();) {
        const std::string_view text = source.substr(at, lengthOfNext(source.substr(at)));
        if (!trimmed(text).empty() && !text.starts_with("//") && !text.starts_with("/*"))
            tokens.push_back({.text = text, .offset = at, .line = line});
        line += static_cast<std::size_t>(std::ranges::count(text, '\n'));
        at += text.size();
    }
    return tokens;
}

std::vector<WrittenImage> writtenImages(const std::vector<Token>& tokens) {
    std::vector<WrittenImage> images;
    // A name means the latest argument declared with it.
    std::map<std::string_view, std::size_t> latest;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (const auto image = declarationAt(tokens, at)) {
            latest[image->name.text] = images.size();
            images.push_back(*image);
        }
        if (at + 2 >= tokens.size() || tokens[at + 1].text != "(" || !latest.contains(tokens[at + 2].text))
            continue;
        WrittenImage& used = images[latest[tokens[at + 2].text]];
        if (tokens[at].text.starts_with("write_image") && used.writeLine == 0)
            used.writeLine = tokens[at].line;
        if (tokens[at].text.starts_with("read_image")) used.alsoRead = true;
    }
    std::erase_if(images, [](const WrittenImage& image) { return image.writeLine == 0; });
    return images;
}

}  // namespace clscope::analysis
