// Failures after the source was accepted, for which no compiler names a line.

#include "core/analysis/kernels/build_inquiry.h"

namespace clscope::analysis {
namespace {

void addAtFirstUse(BuildInquiry& inquiry, std::string_view name, Diagnosis diagnosis) {
    const auto use = std::ranges::find(inquiry.unit.code, name, &Lexeme::text);
    if (use == inquiry.unit.code.end())
        inquiry.add(std::move(diagnosis));
    else
        inquiry.addAt(*use, std::move(diagnosis));
}

void addUndefined(BuildInquiry& inquiry, std::string_view name) {
    addAtFirstUse(
        inquiry, name,
        {.id = "undefined_function",
         .summary = formatText("{} is used, but never defined.", name),
         .fix = "Define it in this source or in a header that it includes: nothing else is linked in."});
}

/// As in C99, a plain inline definition gives the linker nothing, and a compiler need not use it.
void addInlineOnly(BuildInquiry& inquiry, const OutlinedFunction& function) {
    inquiry.addAt(
        function.name,
        {.id = "inline_without_definition",
         .summary = formatText("{} is only inline, so a call that is not inlined has nothing to call.",
                               function.name.text),
         .fix = "Declare it static inline, or leave inline out. -Dinline= does that everywhere."});
    inquiry.result.mended.options = trimmed(inquiry.result.mended.options + " -Dinline=");
}

/// Returns whether the symbol is the kernel's to define.
bool explainOwnSymbol(BuildInquiry& inquiry, const catalog::Unresolved& symbol) {
    const OutlinedFunction* function = inquiry.outline.function(symbol.name);
    if (function && function->body) {
        if (!function->has("inline") || function->has("static")) return false;
        addInlineOnly(inquiry, *function);
        return true;
    }
    const bool compilers = symbol.overloaded || contains(symbol.name, ".") || symbol.name.starts_with("__") ||
                           symbol.name == "printf" ||
                           (inquiry.unit.certain && inquiry.countOf(symbol.name) == 0);
    if (!function && compilers) return false;
    addUndefined(inquiry, symbol.name);
    return true;
}

/// A function that a kernel calls, at first or at second hand, and that has only a prototype.
const OutlinedFunction* calledButUndefined(const ProgramOutline& outline) {
    std::vector<const OutlinedFunction*> reached;
    for (const OutlinedFunction& each : outline.functions) {
        if (each.isKernel()) reached.push_back(&each);
    }
    for (std::size_t next = 0; next < reached.size(); ++next) {
        if (!reached[next]->body) return reached[next];
        for (const std::string_view name : reached[next]->calls) {
            if (const OutlinedFunction* callee = outline.function(name)) appendOnce(reached, callee);
        }
    }
    return nullptr;
}

}  // namespace

bool findLinkFaults(BuildInquiry& inquiry) {
    if (!inquiry.errors.empty()) return false;
    const auto unresolved = catalog::unresolvedIn(inquiry.facts.attempt.log);
    if (std::ranges::any_of(unresolved, [&](const auto& each) { return explainOwnSymbol(inquiry, each); }))
        return true;
    const bool sure = inquiry.unit.certain && !inquiry.facts.builtElsewhere;
    if (const OutlinedFunction* undefined = sure ? calledButUndefined(inquiry.outline) : nullptr) {
        addUndefined(inquiry, undefined->name.text);
        return true;
    }
    if (const OutlinedFunction* recursive = inquiry.outline.recursive()) {
        inquiry.addAt(
            recursive->name,
            {.id = "recursion",
             .summary = formatText("{} can call itself, which OpenCL C forbids.", recursive->name.text),
             .fix = "Write it as a loop. A compiler that takes it does more than it must."});
        return true;
    }
    const auto builtIn = std::ranges::find(unresolved, true, &catalog::Unresolved::overloaded);
    if (builtIn == unresolved.end()) return false;
    addAtFirstUse(
        inquiry, builtIn->name,
        {.id = "builtin_missing",
         .summary = formatText("The compiler accepts the built-in {}, but the driver's library lacks it "
                               "for these types.",
                               builtIn->name),
         .fix = "Do without it, and send the reproducer to the driver's vendor.",
         .blame = Blame::Driver});
    return true;
}

}  // namespace clscope::analysis
