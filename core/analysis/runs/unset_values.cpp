#include "core/analysis/runs/unset_values.h"

#include <span>

#include "core/analysis/kernels/kernel_text.h"
#include "core/base/ascii.h"

namespace clscope::analysis {
namespace {

using Tokens = std::span<const Token>;

/// Its first byte tells, and any type has one. A vector of three or a struct may have padding further on.
constexpr std::string_view useMacro =
    "#define CLSCOPE_USE(x) ({ __auto_type clscope_x = (x); if (*(uchar*)&clscope_x) *(uchar*)&clscope_x = "
    "0; })\n#line 1\n";

/// Where the name, with its subscripts and members, starts that ends just before `end`.
std::size_t startOfTarget(Tokens tokens, std::size_t end) {
    int depth = 0;
    while (end > 0) {
        const std::string_view text = tokens[--end].text;
        depth += static_cast<int>(text == "]") - static_cast<int>(text == "[");
        if (depth == 0 && text != "[" && text != "." && (end == 0 || tokens[end - 1].text != ".")) break;
    }
    return end;
}

/// What to put before the semicolon of a statement whose first = is at `equals`. Empty where that is unsafe.
std::string useAfter(Tokens statement, std::size_t equals) {
    std::size_t end = equals;
    if (end > 0 && contains("+-*/%&|^", statement[end - 1].text)) --end;
    const std::size_t start = startOfTarget(statement, end);
    std::string target;
    for (const Token& token : statement.subspan(start, end - start)) target += token.text;
    const std::string_view before = start > 0 ? statement[start - 1].text : ")";
    const bool declares = isWordCharacter(before[0]) && before != "else" && before != "do";
    if (target.empty() || !isWordCharacter(target[0]) || contains(target, "++") || contains(target, "--") ||
        contains(target, "atom") || (!isWordCharacter(before[0]) && before != ")") ||
        (declares && contains(target, "[")) || before == "return" || before == "sampler_t")
        return {};
    return formatText("{} CLSCOPE_USE({})", declares ? ';' : ',', target);
}

std::string withUses(std::string_view source) {
    const std::vector<Token> tokens = tokenise(source);
    std::string text(useMacro);
    std::size_t copied = 0;
    std::size_t start = 0;
    std::size_t equals = 0;
    int braces = 0;
    int brackets = 0;
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
        const std::string_view word = tokens[at].text;
        // A directive, to the end of its last line.
        while (word == "#" && at + 2 < tokens.size() &&
               (tokens[at + 1].line == tokens[at].line || tokens[at].text == "\\"))
            ++at;
        braces += static_cast<int>(word == "{") - static_cast<int>(word == "}");
        brackets +=
            static_cast<int>(word == "(" || word == "[") - static_cast<int>(word == ")" || word == "]");
        if (brackets != 0) continue;
        if (word == "=" && equals <= start && tokens[at + 1].text != "=") equals = at;
        if (word == ";" && braces > 0 && equals > start) {
            text.append(source.substr(copied, tokens[at].offset - copied));
            text += useAfter(Tokens(tokens).subspan(start, at - start), equals - start);
            copied = tokens[at].offset;
        }
        if (word == ";" || word == "{" || word == "}" || word == "#") start = at + 1;
    }
    return text.append(source.substr(copied));
}

}  // namespace

scenario::Scenario withUsesOfValues(scenario::Scenario work) {
    for (scenario::Action& step : work.steps) {
        if (auto* build = std::get_if<scenario::Build>(&step)) build->source = withUses(build->source);
    }
    return work;
}

}  // namespace clscope::analysis
