#pragma once

#include "core/analysis/kernels/build_diagnosis.h"
#include "core/analysis/kernels/program_outline.h"
#include "core/catalog/compiler_log.h"

// What the rules of explainBuild() share.

namespace clscope::analysis {

class BuildInquiry {
public:
    explicit BuildInquiry(const BuildFacts& build);

    const BuildFacts& facts;
    const Preprocessed unit;
    ProgramOutline outline;
    /// Those of the log. The main file's name is empty.
    std::vector<catalog::LogMessage> errors;
    Explanation result;

    void add(Diagnosis diagnosis) { result.diagnoses.push_back(std::move(diagnosis)); }
    void addAt(const Lexeme& place, Diagnosis diagnosis);
    void addAt(const catalog::LogMessage& error, Diagnosis diagnosis);

    [[nodiscard]] bool logMentions(std::string_view text) const { return contains(facts.attempt.log, text); }
    /// What the first error calls undeclared, or nothing.
    [[nodiscard]] std::string undeclared() const;
    /// How often the program has this word.
    [[nodiscard]] std::size_t countOf(std::string_view word) const;
    /// The #if that reached an #error, or skipped what is undeclared or every kernel, for want of some macro.
    [[nodiscard]] std::optional<BranchGuard> decidingGuard() const;

    /// Nothing where no build can be tried.
    [[nodiscard]] std::optional<BuildAttempt> rebuilt(const KernelSource& source) const;
    /// Whether that was tried and gives a kernel.
    [[nodiscard]] bool builds(const KernelSource& source) const;
    /// Whether that was tried, and builds or no longer gives the first error.
    [[nodiscard]] bool getsFurther(const KernelSource& source) const;
};

/// As a sentence.
std::string errorSentence(const catalog::LogMessage& error);

// Each rule adds its diagnoses, and returns whether it found any.

/// source_mistakes.cpp
bool findSourceMistakes(BuildInquiry& inquiry);
bool findMissingDefines(BuildInquiry& inquiry);

/// option_faults.cpp
bool findIncludePathFaults(BuildInquiry& inquiry);
bool findUnofferedLanguage(BuildInquiry& inquiry);
bool findRefusedOptions(BuildInquiry& inquiry);

/// language_faults.cpp
bool findLackingParts(BuildInquiry& inquiry);
bool findUnenabledExtensions(BuildInquiry& inquiry);
bool findFittingLanguage(BuildInquiry& inquiry);
bool findDeviceGuards(BuildInquiry& inquiry);
bool findBrokenClaims(BuildInquiry& inquiry);

/// link_faults.cpp
bool findLinkFaults(BuildInquiry& inquiry);

/// resource_limits.cpp
bool findExceededLimits(BuildInquiry& inquiry);

}  // namespace clscope::analysis
