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

std::string withFirstValues(std::string_view source, int value) {
    const std::vector<Token> tokens = tokenise(source);
    const auto isOneOf = [&](std::size_t at, auto... words) { return ((tokens[at].text == words) || ...); };
    std::string text;
    std::size_t copied = 0;
    // For each open brace, whether statements follow it, and not members.
    std::vector<bool> blocks;
    std::string_view type;
    int brackets = 0;
    for (std::size_t at = 2; at + 1 < tokens.size(); ++at) {
        if (isOneOf(at, "{"))
            blocks.push_back(!isOneOf(at - 1, "struct", "union") && !isOneOf(at - 2, "struct", "union"));
        if (isOneOf(at, "}") && !blocks.empty()) blocks.pop_back();
        brackets += static_cast<int>(isOneOf(at, "(", "[")) - static_cast<int>(isOneOf(at, ")", "]"));
        if (brackets != 0 || blocks.empty() || !blocks.back()) continue;
        if (isOneOf(at - 1, ";", "{", "}")) {
            const auto named = scenario::typeNamed(tokens[at].text);
            type = named && named->width > 1 ? tokens[at].text : "";
        } else if (!type.empty() && isOneOf(at - 1, type, ",") && isOneOf(at + 1, ",", ";")) {
            text += formatText("{} = ({})({})", source.substr(copied, tokens[at + 1].offset - copied), type,
                               value);
            copied = tokens[at + 1].offset;
        }
    }
    return text.append(source.substr(copied));
}

}  // namespace

std::optional<scenario::Scenario> withVectorsSet(scenario::Scenario work, int value) {
    bool changed = false;
    for (scenario::Action& step : work.steps) {
        auto* build = std::get_if<scenario::Build>(&step);
        if (!build) continue;
        std::string source = withFirstValues(build->source, value);
        changed = changed || source != build->source;
        build->source = std::move(source);
    }
    return changed ? std::optional(std::move(work)) : std::nullopt;
}

scenario::Scenario withUsesOfValues(scenario::Scenario work) {
    for (scenario::Action& step : work.steps) {
        if (auto* build = std::get_if<scenario::Build>(&step)) build->source = withUses(build->source);
    }
    return work;
}

std::optional<scenario::Scenario> withPlainPixels(scenario::Scenario work) {
    std::vector<Numbers> extents;
    for (const auto* object : work.all<scenario::Create>()) {
        if (object->storage == scenario::Storage::Image) appendOnce(extents, object->extent);
    }
    const Numbers& sides = extents.at(0);
    std::string prelude = formatText(
        "#define get_image_width(i) {0}\n#define get_image_height(i) {1}\n#define get_image_depth(i) {2}\n"
        "#define get_image_dim(i) ({3})\n",
        sides[0], sides[1], sides.back(),
        sides.size() == 2 ? formatText("(int2)({}, {})", sides[0], sides[1])
                          : formatText("(int4)({}, {}, {}, 0)", sides[0], sides[1], sides[2]));
    for (const auto& [suffix, pixel] : {std::pair{"f", "(float4)0.5f"}, {"i", "(int4)1"}, {"ui", "(uint4)1"}})
        prelude += formatText(
            "#define read_image{0}(...) ({1})\n#define write_image{0}(i, at, pixel) (CLSCOPE_USE(at), "
            "CLSCOPE_USE(pixel))\n",
            suffix, pixel);
    for (scenario::Action& step : work.steps) {
        auto* build = std::get_if<scenario::Build>(&step);
        if (!build) continue;
        if (contains(build->source, "get_image_channel") ||
            (extents.size() > 1 && contains(build->source, "get_image_")))
            return std::nullopt;
        build->source.insert(0, prelude + std::string(useMacro));
    }
    return work;
}

}  // namespace clscope::analysis
