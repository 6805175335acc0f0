#include "core/analysis/kernels/constant_expression.h"

#include <array>
#include <functional>

namespace clscope::analysis {
namespace {

/// Unsigned, so that overflow is defined.
using Wrapping = std::uint64_t;

template <class Operation>
Wrapping wrappingOperation(Wrapping a, Wrapping b) {
    return static_cast<Wrapping>(Operation{}(a, b));
}

template <class Comparison>
Wrapping signedComparison(Wrapping a, Wrapping b) {
    return Comparison{}(static_cast<std::int64_t>(a), static_cast<std::int64_t>(b)) ? 1 : 0;
}

struct BinaryOperator {
    std::string_view text;
    int precedence;
    Wrapping (*apply)(Wrapping, Wrapping);
};

/// Those of two marks come first, since each mark is a token.
constexpr auto binaryOperators = std::to_array<BinaryOperator>({
    {"||", 1, wrappingOperation<std::logical_or<>>},
    {"&&", 2, wrappingOperation<std::logical_and<>>},
    {"==", 6, signedComparison<std::equal_to<>>},
    {"!=", 6, signedComparison<std::not_equal_to<>>},
    {"<=", 7, signedComparison<std::less_equal<>>},
    {">=", 7, signedComparison<std::greater_equal<>>},
    {"<<", 8, [](Wrapping a, Wrapping b) { return b < 64 ? a << b : 0; }},
    {">>", 8, [](Wrapping a, Wrapping b) { return b < 64 ? a >> b : 0; }},
    {"|", 3, wrappingOperation<std::bit_or<>>},
    {"^", 4, wrappingOperation<std::bit_xor<>>},
    {"&", 5, wrappingOperation<std::bit_and<>>},
    {"<", 7, signedComparison<std::less<>>},
    {">", 7, signedComparison<std::greater<>>},
    {"+", 9, wrappingOperation<std::plus<>>},
    {"-", 9, wrappingOperation<std::minus<>>},
    {"*", 10, wrappingOperation<std::multiplies<>>},
    {"/", 10, [](Wrapping a, Wrapping b) { return b == 0 ? 0 : a / b; }},
    {"%", 10, [](Wrapping a, Wrapping b) { return b == 0 ? 0 : a % b; }},
});

class ConstantReader {
public:
    explicit ConstantReader(LexemeSpan tokens) : tokens_(tokens) {}

    std::optional<std::int64_t> whole() {
        const Wrapping value = conditional();
        return failed_ || at_ != tokens_.size() ? std::nullopt
                                                : std::optional(static_cast<std::int64_t>(value));
    }

private:
    [[nodiscard]] bool sees(std::string_view marks) const {
        for (std::size_t i = 0; i < marks.size(); ++i) {
            if (at_ + i >= tokens_.size() || tokens_[at_ + i].text != marks.substr(i, 1)) return false;
        }
        return true;
    }

    bool take(std::string_view marks) {
        if (failed_ || !sees(marks)) return false;
        at_ += marks.size();
        return true;
    }

    Wrapping operand() {
        if (take("!")) return operand() == 0 ? 1 : 0;
        if (take("-")) return 0 - operand();
        if (take("~")) return ~operand();
        if (take("+")) return operand();
        if (take("(")) {
            const Wrapping value = conditional();
            if (!take(")")) failed_ = true;
            return value;
        }
        const std::string_view text = at_ < tokens_.size() ? tokens_[at_++].text : "";
        const auto number = parseUnsigned(text.substr(0, text.find_first_of("uUlL")));
        if (!number) failed_ = true;
        return number.value_or(0);
    }

    Wrapping binary(int weakest) {
        Wrapping value = operand();
        while (true) {
            const std::span all(binaryOperators);
            const auto next = std::ranges::find_if(all, [&](const auto& each) { return sees(each.text); });
            if (next == all.end() || next->precedence < weakest || !take(next->text)) return value;
            value = next->apply(value, binary(next->precedence + 1));
        }
    }

    Wrapping conditional() {
        const Wrapping condition = binary(1);
        if (!take("?")) return condition;
        const Wrapping chosen = conditional();
        if (!take(":")) failed_ = true;
        const Wrapping other = conditional();
        return condition != 0 ? chosen : other;
    }

    LexemeSpan tokens_;
    std::size_t at_ = 0;
    bool failed_ = false;
};

}  // namespace

std::optional<std::int64_t> constantValueOf(LexemeSpan tokens) {
    // This bounds the reader's recursion.
    constexpr std::size_t longest = 500;
    return tokens.size() > longest ? std::nullopt : ConstantReader(tokens).whole();
}

}  // namespace clscope::analysis
