#include "core/analysis/kernels/macro_table.h"

#include "core/base/ascii.h"

namespace clscope::analysis {
namespace {

constexpr unsigned deepestMacro = 100;

int bracketStep(std::string_view text) {
    if (text == "(" || text == "[" || text == "{") return 1;
    return text == ")" || text == "]" || text == "}" ? -1 : 0;
}

bool pastesAt(LexemeSpan body, std::size_t at) {
    return at + 1 < body.size() && body[at].text == "#" && body[at + 1].text == "#";
}

}  // namespace

bool isName(std::string_view text) {
    return !text.empty() && isWordCharacter(text[0]) && (text[0] < '0' || text[0] > '9');
}

std::size_t closingBracket(LexemeSpan tokens, std::size_t open) {
    int depth = 0;
    for (std::size_t at = open; at < tokens.size(); ++at) {
        depth += bracketStep(tokens[at].text);
        if (depth <= 0) return at;
    }
    return tokens.size();
}

std::vector<LexemeSpan> separatedBy(LexemeSpan tokens, std::string_view separator) {
    std::vector<LexemeSpan> pieces;
    std::size_t start = 0;
    for (std::size_t at = 0; at < tokens.size(); at = closingBracket(tokens, at) + 1) {
        if (tokens[at].text != separator) continue;
        pieces.push_back(tokens.subspan(start, at - start));
        start = at + 1;
    }
    pieces.push_back(tokens.subspan(start));
    return pieces;
}

std::string spelling(LexemeSpan tokens) {
    std::string text;
    for (const Lexeme& each : tokens) text.append(each.joined || text.empty() ? "" : " ").append(each.text);
    return text;
}

void MacroTable::define(LexemeSpan definition) {
    if (definition.empty()) return;
    Macro macro{.takesArguments = definition.size() > 1 && definition[1].text == "(" && definition[1].joined};
    std::size_t body = 1;
    if (macro.takesArguments) {
        const std::size_t close = closingBracket(definition, 1);
        for (const LexemeSpan parameter : separatedBy(definition.subspan(2, close - 2), ",")) {
            if (!parameter.empty())
                macro.parameters.push_back(parameter[0].text == "." ? "__VA_ARGS__" : parameter[0].text);
        }
        body = std::min(close + 1, definition.size());
    }
    const LexemeSpan rest = definition.subspan(body);
    macro.body.assign(rest.begin(), rest.end());
    macros_[definition[0].text] = std::move(macro);
}

void MacroTable::paste(Lexemes& onto, LexemeSpan more) {
    if (!onto.empty() && !more.empty()) {
        onto.back().text = keep(std::string(onto.back().text).append(more[0].text));
        budget_ -= std::min(budget_, onto.back().text.size());
        more = more.subspan(1);
    }
    onto.insert(onto.end(), more.begin(), more.end());
}

Lexemes MacroTable::substitute(const Macro& macro, LexemeSpan arguments) {
    std::map<std::string_view, LexemeSpan> values;
    const std::vector<LexemeSpan> given = separatedBy(arguments, ",");
    for (std::size_t i = 0; i < std::min(given.size(), macro.parameters.size()); ++i) {
        const bool takesTheRest = i + 1 == macro.parameters.size();
        values[macro.parameters[i]] = takesTheRest ? LexemeSpan(given[i].begin(), arguments.end()) : given[i];
    }
    const LexemeSpan body = macro.body;
    const auto valueAt = [&](std::size_t at) {
        const auto found = values.find(body[at].text);
        return found == values.end() ? body.subspan(at, 1) : found->second;
    };
    Lexemes result;
    for (std::size_t at = 0; at < body.size() && !exhausted(); ++at) {
        const std::size_t before = result.size();
        if (pastesAt(body, at) && at + 2 < body.size()) {
            at += 2;
            paste(result, valueAt(at));
        } else if (body[at].text == "#" && at + 1 < body.size()) {
            result.push_back({.text = keep('"' + spelling(valueAt(++at)) + '"')});
            budget_ -= std::min(budget_, result.back().text.size());
        } else if (values.contains(body[at].text) && !pastesAt(body, at + 1)) {
            appendAll(result, expand(valueAt(at)));
        } else {
            const LexemeSpan value = valueAt(at);
            result.insert(result.end(), value.begin(), value.end());
        }
        budget_ -= std::min(budget_, result.size() - before);
    }
    return result;
}

Lexemes MacroTable::expand(LexemeSpan tokens) {
    if (++depth_ > deepestMacro) budget_ = 0;
    Lexemes result;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Lexeme& use = tokens[at];
        const auto found = exhausted() ? macros_.end() : macros_.find(use.text);
        const bool called = at + 1 < tokens.size() && tokens[at + 1].text == "(";
        if (found == macros_.end() || found->second.expanding || (found->second.takesArguments && !called)) {
            result.push_back(use);
            continue;
        }
        Macro& macro = found->second;
        LexemeSpan arguments;
        if (macro.takesArguments) {
            const std::size_t close = closingBracket(tokens, at + 1);
            arguments = tokens.subspan(at + 2, close - at - 2);
            at = close;
        }
        const Lexemes replacement = substitute(macro, arguments);
        macro.expanding = true;
        const Lexemes expanded = expand(replacement);
        budget_ -= std::min(budget_, expanded.size());
        for (const Lexeme& each : expanded)
            result.push_back({.text = each.text, .file = use.file, .line = use.line, .joined = each.joined});
        macro.expanding = false;
    }
    --depth_;
    return result;
}

}  // namespace clscope::analysis
