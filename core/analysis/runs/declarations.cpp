#include "core/analysis/runs/declarations.h"

#include <span>
#include <utility>

#include "core/analysis/runs/sizes.h"
#include "core/base/ascii.h"
#include "core/scenario/values.h"

namespace clscope::analysis {
namespace {

using Tokens = std::span<const Token>;

std::string_view bare(std::string_view word) {
    return word.starts_with("__") ? word.substr(2) : word;
}

/// The index of the bracket that closes the one at `open`, or else the end.
std::size_t closing(Tokens tokens, std::size_t open) {
    int depth = 0;
    for (; open < tokens.size(); ++open) {
        depth += static_cast<int>(tokens[open].text == "(") - static_cast<int>(tokens[open].text == ")");
        if (depth == 0) break;
    }
    return open;
}

/// The index of the name before the first parameter list from `at`, or else the end.
std::size_t functionName(Tokens tokens, std::size_t at) {
    for (; at + 1 < tokens.size(); ++at) {
        if (tokens[at + 1].text != "(") continue;
        if (!tokens[at].text.starts_with("__attribute")) return at;
        at = closing(tokens, at + 1);
    }
    return tokens.size();
}

Parameter declaredParameter(Tokens tokens) {
    Parameter parameter;
    Strings words;
    bool pointer = false;
    bool local = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::string_view word = bare(tokens[at].text);
        pointer = pointer || word == "*" || word == "[";
        local = local || word == "local";
        if (word == "[") break;
        if (word.starts_with("attribute")) {
            at = closing(tokens, at + 1);
        } else if (word == "read_only" || word == "write_only" || word == "read_write") {
            parameter.access = word;
        } else if (!includes(std::array{"*", "const", "volatile", "restrict", "restrict__", "global", "local",
                                        "constant", "private", "signed"},
                             word)) {
            words.emplace_back(tokens[at].text);
        }
    }
    if (words.size() < 2) return {};
    parameter.name = words.back();
    words.pop_back();
    if (words.size() > 1 && words.back() == "int") words.pop_back();
    parameter.type = replaced(join(words, " "), "unsigned ", "u");
    if (parameter.type == "unsigned") parameter.type = "uint";
    if (parameter.type == "void") parameter.type = "uchar";
    if (pointer) {
        parameter.passing = local ? Passing::Local : Passing::Buffer;
    } else if (parameter.type == "sampler_t") {
        parameter.passing = Passing::Sampler;
    } else if (parameter.type.starts_with("image") && parameter.type.ends_with("_t")) {
        parameter.passing = Passing::Image;
        if (parameter.access.empty()) parameter.access = "read_only";
    }
    return parameter;
}

DeclaredKernel declaredKernel(std::string_view name, Tokens list, const Strings& macros) {
    DeclaredKernel kernel{.signature = {.kernel = std::string(name)}};
    kernel.certain = !includes(macros, name) && std::ranges::none_of(list, [&](const Token& token) {
        return token.text == "#" || includes(macros, token.text);
    });
    if (list.size() == 1 && list[0].text == "void") return kernel;
    for (std::size_t start = 0, at = 0; at <= list.size() && !list.empty(); ++at) {
        if (at < list.size() && list[at].text == "(") at = std::min(closing(list, at), list.size() - 1);
        if (at < list.size() && list[at].text != ",") continue;
        const Parameter parameter = declaredParameter(list.subspan(start, at - start));
        kernel.certain =
            kernel.certain && (parameter.passing >= Passing::Image || scenario::typeNamed(parameter.type));
        if (!parameter.name.empty()) kernel.signature.parameters.push_back(parameter);
        start = at + 1;
    }
    return kernel;
}

Strings macroNames(Tokens tokens, const std::string& options) {
    Strings names;
    for (std::size_t at = 2; at < tokens.size(); ++at) {
        if (tokens[at - 2].text == "#" && tokens[at - 1].text == "define")
            names.emplace_back(tokens[at].text);
    }
    for (const auto& macro : macrosIn(options)) names.push_back(macro.first);
    return names;
}

/// A function, a macro, a type or a constant, with the names that it defines.
struct Definition {
    std::vector<std::string_view> names;
    std::vector<Token> tokens;
};

std::size_t directiveEnd(Tokens tokens, std::size_t at) {
    while (at + 1 < tokens.size() && (tokens[at + 1].line == tokens[at].line || tokens[at].text == "\\"))
        ++at;
    return at;
}

void nameDefinition(Definition& definition) {
    const Tokens tokens = definition.tokens;
    const auto head = tokens.first(static_cast<std::size_t>(
        std::ranges::find_if(tokens,
                             [](const Token& token) { return token.text == "{" || token.text == "="; }) -
        tokens.begin()));
    if (const std::size_t name = functionName(head, 0); name < head.size()) {
        definition.names = {head[name].text};
        return;
    }
    // The last word before any bracket of an array, and a typedef's last word.
    for (const Tokens part : {head, tokens}) {
        const auto end = std::ranges::find(part, "[", &Token::text);
        const auto word = std::find_if(std::make_reverse_iterator(end), part.rend(),
                                       [](const Token& token) { return isWordCharacter(token.text[0]); });
        if (word != part.rend()) definition.names.push_back(word->text);
    }
}

std::vector<Definition> definitionsIn(Tokens tokens) {
    std::vector<Definition> all;
    Definition open;
    int depth = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::string_view text = tokens[at].text;
        if (text == "#") {
            const Tokens line = tokens.subspan(at, directiveEnd(tokens, at) + 1 - at);
            if (line.size() > 2 && line[1].text == "define") {
                all.push_back({.names = {line[2].text}, .tokens = {line.begin() + 2, line.end()}});
            } else if (depth > 0) {
                open.tokens.insert(open.tokens.end(), line.begin(), line.end());
            }
            at += line.size() - 1;
            continue;
        }
        open.tokens.push_back(tokens[at]);
        depth += static_cast<int>(text == "{") - static_cast<int>(text == "}");
        if (depth != 0 || (text != ";" && (text != "}" || open.tokens[0].text == "typedef"))) continue;
        nameDefinition(open);
        all.push_back(std::exchange(open, {}));
    }
    // Branches of an #if that each open a brace leave no way to tell where a function ends.
    return depth == 0 ? all : std::vector<Definition>{};
}

}  // namespace

std::vector<DeclaredKernel> declaredKernels(const KernelSource& source) {
    const std::vector<Token> tokens = tokenise(source.text);
    const Strings macros = macroNames(tokens, source.options);
    std::vector<DeclaredKernel> kernels;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (bare(tokens[at].text) != "kernel") continue;
        const std::size_t name = functionName(tokens, at + 1);
        const std::size_t end = closing(tokens, name + 1);
        if (end + 1 >= tokens.size()) break;
        if (tokens[end + 1].text != ";" && tokens[name - 1].text != "define" &&
            isWordCharacter(tokens[name].text[0]) &&
            std::ranges::count(Tokens(tokens).subspan(at, name - at), "void", &Token::text) > 0) {
            const DeclaredKernel kernel =
                declaredKernel(tokens[name].text, Tokens(tokens).subspan(name + 2, end - name - 2), macros);
            const auto twin = std::ranges::find(kernels, kernel.signature.kernel,
                                                [](const auto& each) { return each.signature.kernel; });
            if (twin == kernels.end()) {
                kernels.push_back(kernel);
            } else {
                twin->certain = false;
            }
            at = end;
        }
    }
    return kernels;
}

std::vector<Token> tokensUsedBy(std::string_view source, std::string_view kernel) {
    std::vector<Token> tokens = tokenise(source);
    const std::vector<Definition> definitions = definitionsIn(tokens);
    std::multimap<std::string_view, const Definition*> unused;
    for (const Definition& each : definitions) {
        for (const std::string_view name : each.names) unused.emplace(name, &each);
    }
    if (!unused.contains(kernel)) return tokens;
    std::vector<Token> used{{.text = kernel}};
    for (std::size_t at = 0; at < used.size(); ++at) {
        const std::string_view name = used[at].text;
        for (auto [each, end] = unused.equal_range(name); each != end; ++each)
            appendAll(used, each->second->tokens);
        unused.erase(name);
    }
    used.erase(used.begin());
    return used;
}

}  // namespace clscope::analysis
