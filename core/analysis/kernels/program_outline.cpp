#include "core/analysis/kernels/program_outline.h"

#include <array>

#include "core/analysis/kernels/constant_expression.h"
#include "core/catalog/language.h"

namespace clscope::analysis {
namespace {

using TypeSizes = std::map<std::string_view, std::uint64_t>;

bool hasWord(LexemeSpan tokens, std::string_view word) {
    return std::ranges::find(tokens, word, &Lexeme::text) != tokens.end();
}

bool hasQualifier(LexemeSpan tokens, std::string_view word) {
    return hasWord(tokens, word) || hasWord(tokens, formatText("__{}", word));
}

LexemeSpan insideBrackets(LexemeSpan tokens, std::size_t open) {
    return tokens.subspan(open + 1, closingBracket(tokens, open) - open - 1);
}

std::uint64_t sizeOfTypeWord(std::string_view word, const TypeSizes& typedefs) {
    if (const auto found = typedefs.find(word); found != typedefs.end()) return found->second;
    static const TypeSizes scalars{{"char", 1}, {"uchar", 1}, {"short", 2}, {"ushort", 2},
                                   {"half", 2}, {"int", 4},   {"uint", 4},  {"float", 4},
                                   {"long", 8}, {"ulong", 8}, {"double", 8}};
    static const TypeSizes widths{{"", 1}, {"2", 2}, {"3", 4}, {"4", 4}, {"8", 8}, {"16", 16}};
    const auto digits = std::min(word.find_first_of("12348"), word.size());
    const auto scalar = scalars.find(word.substr(0, digits));
    const auto width = widths.find(word.substr(digits));
    return scalar == scalars.end() || width == widths.end() ? 0 : scalar->second * width->second;
}

struct SizedName {
    std::string_view name;
    std::uint64_t bytes = 0;
};

std::vector<SizedName> declaredIn(LexemeSpan declaration, const TypeSizes& typedefs);

std::uint64_t sizeOfMembers(LexemeSpan members, bool overlaid, const TypeSizes& typedefs) {
    std::uint64_t total = 0;
    // A structure within a structure is left out, which bounds the recursion.
    for (const LexemeSpan member : separatedBy(members, ";")) {
        if (hasWord(member, "{")) continue;
        for (const SizedName& each : declaredIn(member, typedefs))
            total = overlaid ? std::max(total, each.bytes) : total + each.bytes;
    }
    return total;
}

/// Zero where the size is not a constant, or is beyond reason.
std::uint64_t timesExtent(std::uint64_t bytes, LexemeSpan extent) {
    constexpr std::uint64_t most = std::uint64_t{1} << 48U;
    const auto count = static_cast<std::uint64_t>(constantValueOf(extent).value_or(0));
    return bytes > 0 && count <= most / bytes ? bytes * count : 0;
}

/// The names of one declaration, each with its least size. A pointer has none.
std::vector<SizedName> declaredIn(LexemeSpan declaration, const TypeSizes& typedefs) {
    std::vector<SizedName> names;
    std::uint64_t element = 0;
    for (const LexemeSpan piece : separatedBy(declaration, ",")) {
        SizedName found{.bytes = element};
        bool pointer = false;
        for (std::size_t at = 0; at < piece.size() && piece[at].text != "=";
             at = closingBracket(piece, at) + 1) {
            const std::string_view text = piece[at].text;
            pointer = pointer || text == "*" || (text == "(" && hasWord(insideBrackets(piece, at), "*"));
            if (text == "[") found.bytes = timesExtent(found.bytes, insideBrackets(piece, at));
            if (text == "{")
                found.bytes = element =
                    sizeOfMembers(insideBrackets(piece, at), hasWord(piece, "union"), typedefs);
            if (!isName(text) || text == "__attribute__") continue;
            found.name = text;
            if (element == 0) found.bytes = element = sizeOfTypeWord(text, typedefs);
        }
        names.push_back({.name = found.name, .bytes = pointer ? 0 : found.bytes});
    }
    return names;
}

/// The index of the name of the function that a declaration is of.
std::optional<std::size_t> functionNameIn(LexemeSpan declaration) {
    if (hasWord(declaration, "typedef")) return std::nullopt;
    for (std::size_t at = 0; at + 1 < declaration.size() && declaration[at].text != "=";
         at = closingBracket(declaration, at) + 1) {
        const std::string_view text = declaration[at].text;
        if (at > 0 && isName(text) && text != "__attribute__" && declaration[at + 1].text == "(") return at;
    }
    return std::nullopt;
}

class OutlineReader {
public:
    explicit OutlineReader(LexemeSpan code) : code_(code) {}

    ProgramOutline read() {
        std::size_t start = 0;
        for (std::size_t at = 0; at < code_.size(); at = closingBracket(code_, at) + 1) {
            if (code_[at].text != ";" && code_[at].text != "{") continue;
            const LexemeSpan head = code_.subspan(start, at - start);
            const auto name = functionNameIn(head);
            if (!name && code_[at].text == "{") continue;
            if (name)
                addFunction(head, *name, at);
            else
                addDeclaration(head);
            start = closingBracket(code_, at) + 1;
        }
        for (std::size_t at = 0; at + 1 < code_.size(); ++at) noteWord(at);
        if (variable_) use("__opencl_c_program_scope_global_variables", *variable_);
        return std::move(outline_);
    }

private:
    void addFunction(LexemeSpan head, std::size_t name, std::size_t end) {
        OutlinedFunction& function = outline_.functions.emplace_back(
            OutlinedFunction{.name = head[name], .specifiers = head.first(name)});
        if (code_[end].text != "{") return;
        const LexemeSpan body = insideBrackets(code_, end);
        function.body = body;
        for (std::size_t at = 0; at + 1 < body.size(); ++at) {
            if (isName(body[at].text) && body[at + 1].text == "(") function.calls.insert(body[at].text);
        }
    }

    void addDeclaration(LexemeSpan declaration) {
        const bool isType = hasWord(declaration, "typedef");
        const bool isTag =
            !declaration.empty() && declaration.back().text == "}" && !hasWord(declaration, "=");
        if (isType || isTag) {
            for (const SizedName& each : declaredIn(declaration, outline_.typedefs))
                outline_.typedefs[each.name] = each.bytes;
        } else if (!variable_ &&
                   hasQualifier(declaration.first(std::min<std::size_t>(declaration.size(), 3)), "global") &&
                   !hasQualifier(declaration, "constant") && !hasWord(declaration, "{")) {
            variable_ = declaration[0];
        }
    }

    void use(std::string_view word, Lexeme place) {
        place.text = word;
        if (!hasWord(outline_.optionalWords, word)) outline_.optionalWords.push_back(place);
    }

    void noteWord(std::size_t at) {
        const std::string_view word = code_[at].text;
        const std::string_view next = code_[at + 1].text;
        if (!isName(word)) return;
        if (wide_.contains(word) && isName(next)) wide_.insert(next);
        if (wide_.contains(word) && next == "*" && at + 2 < code_.size()) wide_.insert(code_[at + 2].text);
        if (word.starts_with("atom_") && next == "(" && !outline_.function(word)) noteAtomic(at);
        noteHalfPointer(at);
        if (!catalog::partNamed(word) || outline_.function(word) || outline_.typedefs.contains(word)) return;
        // A pointer to half needs no extension, and older kernels may have a variable of a built-in's name.
        const bool declares = at > 0 && sizeOfTypeWord(code_[at - 1].text, outline_.typedefs) > 0;
        const bool isUse =
            isName(next) || next == "(" || (word != "half" && !declares && isTypeOrConstant(word));
        if (isUse && (word != "half" || next != "const")) use(word, code_[at]);
    }

    /// Without the extension, only vload_half and vstore_half may go through a pointer to half.
    void noteHalfPointer(std::size_t at) {
        std::size_t start = at;
        while (start > 0 &&
               includes(std::array{"*", "const", "restrict", "__restrict"}, code_[start - 1].text))
            --start;
        if (start == 0) return;
        const std::string_view word = code_[at].text;
        const std::string_view before = code_[start - 1].text;
        if (before == "half") {
            halves_.insert(word);
        } else if (sizeOfTypeWord(before, outline_.typedefs) > 0) {
            halves_.erase(word);
        } else if (halves_.contains(word) && !includes(std::array{"&", ".", "->"}, before)) {
            const bool unary = start < at && !isName(before) && contains("=(,;{+-/<>?:", before);
            const bool address =
                before == "(" && start > 1 && includes(std::array{"&", "sizeof"}, code_[start - 2].text);
            if ((unary || code_[at + 1].text == "[") && !address) use("half", code_[at]);
        }
    }

    static bool isTypeOrConstant(std::string_view word) {
        return sizeOfTypeWord(word, {}) > 0 || word.starts_with("memory_") || word.starts_with("atomic_");
    }

    void noteAtomic(std::size_t at) {
        const LexemeSpan target = separatedBy(insideBrackets(code_, at + 1), ",").front();
        const auto end = std::ranges::find_if(
            target, [](const Lexeme& each) { return each.text == "[" || each.text == "+"; });
        const LexemeSpan base(target.begin(), end);
        if (hasWord(base, "int") || hasWord(base, "uint") ||
            std::ranges::none_of(base, [&](const Lexeme& each) { return wide_.contains(each.text); }))
            return;
        constexpr std::array extended{"atom_min", "atom_max", "atom_and", "atom_or", "atom_xor"};
        use(includes(extended, code_[at].text) ? "cl_khr_int64_extended_atomics"
                                               : "cl_khr_int64_base_atomics",
            code_[at]);
    }

    LexemeSpan code_;
    /// The 64-bit integer types, and the names that were declared with one.
    std::set<std::string_view> wide_{"long", "ulong"};
    std::set<std::string_view> halves_;
    std::optional<Lexeme> variable_;
    ProgramOutline outline_;
};

}  // namespace

bool OutlinedFunction::has(std::string_view specifier) const {
    return hasWord(specifiers, specifier);
}

const OutlinedFunction* ProgramOutline::function(std::string_view name) const {
    const OutlinedFunction* found = nullptr;
    for (const OutlinedFunction& each : functions) {
        if (each.name.text == name && (!found || each.body)) found = &each;
    }
    return found;
}

const OutlinedFunction* ProgramOutline::recursive() const {
    std::map<std::string_view, const OutlinedFunction*> defined;
    for (const OutlinedFunction& each : functions) {
        // A name alone does not tell which of its overloads is called.
        if (each.body && !each.has("overloadable")) defined[each.name.text] = &each;
    }
    for (const auto& [name, start] : defined) {
        std::vector<const OutlinedFunction*> reached{start};
        for (std::size_t next = 0; next < reached.size(); ++next) {
            if (reached[next]->calls.contains(name)) return start;
            for (const std::string_view callee : reached[next]->calls) {
                if (const auto found = defined.find(callee); found != defined.end())
                    appendOnce(reached, found->second);
            }
        }
    }
    return nullptr;
}

std::uint64_t ProgramOutline::localBytes(const OutlinedFunction& kernel) const {
    const LexemeSpan body = kernel.body.value_or(LexemeSpan{});
    std::uint64_t total = 0;
    for (LexemeSpan statement : separatedBy(body, ";")) {
        // No semicolon follows the block of a statement before it.
        for (std::size_t at = 0; at < statement.size();) {
            const std::size_t next = std::min(closingBracket(statement, at) + 1, statement.size());
            const bool block = statement[at].text == "{";
            if (block) statement = statement.subspan(next);
            at = block ? 0 : next;
        }
        if (!hasQualifier(statement.first(std::min<std::size_t>(statement.size(), 3)), "local") ||
            hasWord(statement, "="))
            continue;
        for (const SizedName& each : declaredIn(statement, typedefs)) {
            if (std::ranges::count(body, each.name, &Lexeme::text) > 1) total += each.bytes;
        }
    }
    return total;
}

ProgramOutline outlineOf(LexemeSpan code) {
    return OutlineReader(code).read();
}

}  // namespace clscope::analysis
