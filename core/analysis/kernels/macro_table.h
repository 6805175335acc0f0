#pragma once

#include <deque>
#include <span>

#include "core/base/text.h"

namespace clscope::analysis {

/// A token, at the line that a compiler would name for it.
struct Lexeme {
    std::string_view text;
    /// Empty for the main file.
    std::string_view file;
    std::uint64_t line = 0;
    /// Whether no blank stands before it.
    bool joined = false;
};

using Lexemes = std::vector<Lexeme>;
using LexemeSpan = std::span<const Lexeme>;

bool isName(std::string_view text);
/// The index of the bracket that closes the one at `open`, or the size if none does.
std::size_t closingBracket(LexemeSpan tokens, std::size_t open);
/// The pieces between the separators that are in no bracket.
std::vector<LexemeSpan> separatedBy(LexemeSpan tokens, std::string_view separator);
/// As it would be written.
std::string spelling(LexemeSpan tokens);

/// The C preprocessor's macros. Lexemes that it makes point into it.
class MacroTable {
public:
    /// From what follows #define.
    void define(LexemeSpan definition);
    void undefine(std::string_view name) { macros_.erase(name); }
    [[nodiscard]] bool has(std::string_view name) const { return macros_.contains(name); }

    /// What a macro gives is placed where the macro was used.
    Lexemes expand(LexemeSpan tokens);
    /// Whether the macros gave so much that expanding was given up.
    [[nodiscard]] bool exhausted() const { return budget_ == 0; }
    /// Keeps text for as long as the table lives.
    std::string_view keep(std::string text) { return kept_.emplace_back(std::move(text)); }

private:
    struct Macro {
        bool takesArguments = false;
        std::vector<std::string_view> parameters;
        Lexemes body;
        bool expanding = false;
    };

    Lexemes substitute(const Macro& macro, LexemeSpan arguments);
    void paste(Lexemes& onto, LexemeSpan more);

    std::map<std::string_view, Macro> macros_;
    std::deque<std::string> kept_;
    /// A few lines of macros can ask for more tokens than there is memory.
    std::size_t budget_ = 2'000'000;
    unsigned depth_ = 0;
};

}  // namespace clscope::analysis
