#pragma once

#include <set>

#include "core/analysis/kernels/macro_table.h"

// What a preprocessed program declares and uses. It is read without a grammar, and leaves out what is
// unclear.

namespace clscope::analysis {

struct OutlinedFunction {
    Lexeme name;
    /// What stands before the name.
    LexemeSpan specifiers;
    /// Nothing for a prototype.
    std::optional<LexemeSpan> body;
    std::set<std::string_view> calls;

    [[nodiscard]] bool has(std::string_view specifier) const;
    [[nodiscard]] bool isKernel() const { return body && (has("kernel") || has("__kernel")); }
};

struct ProgramOutline {
    std::vector<OutlinedFunction> functions;
    /// The least size of each type that the program names; zero where that is unclear.
    std::map<std::string_view, std::uint64_t> typedefs;
    /// The first use of each word that catalog::partNamed() knows, in order. A use that no one word shows,
    /// such as a 64-bit atomic, has the name of its extension or feature.
    Lexemes optionalWords;

    /// The definition, or else the prototype, or else null.
    [[nodiscard]] const OutlinedFunction* function(std::string_view name) const;
    /// A function that can call itself, or null.
    [[nodiscard]] const OutlinedFunction* recursive() const;
    /// At least how many bytes the local variables of a kernel take.
    [[nodiscard]] std::uint64_t localBytes(const OutlinedFunction& kernel) const;
};

/// The result points into `code`.
ProgramOutline outlineOf(LexemeSpan code);

}  // namespace clscope::analysis
