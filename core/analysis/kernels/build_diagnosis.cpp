#include "core/analysis/kernels/build_diagnosis.h"

#include "core/analysis/devices/naming.h"
#include "core/analysis/kernels/build_inquiry.h"
#include "core/catalog/claims.h"

namespace clscope::analysis {
namespace {

/// A crash is the driver's fault whatever the kernel is; a wrong kernel is wrong whatever the device lacks.
Blame gravestBlame(const std::vector<Diagnosis>& diagnoses) {
    for (const Blame blame : {Blame::Driver, Blame::Kernel, Blame::Device}) {
        if (std::ranges::count(diagnoses, blame, &Diagnosis::blame) > 0) return blame;
    }
    return Blame::Nobody;
}

/// Keeps -cl-opt-disable as the fix, where that gets round a driver's fault.
std::string adviceForVendor(BuildInquiry& inquiry) {
    const KernelSource& source = inquiry.facts.source;
    const KernelSource plain{source.text, std::string(trimmed(source.options + " -cl-opt-disable"))};
    if (inquiry.result.mended != source || !inquiry.builds(plain))
        return "Send the reproducer to the driver's vendor. Another version of the driver may get round it.";
    inquiry.result.mended = plain;
    return "Send the reproducer to the driver's vendor. -cl-opt-disable gets round it, at a cost in speed.";
}

void explainDeath(BuildInquiry& inquiry) {
    const BuildAttempt& attempt = inquiry.facts.attempt;
    const bool hung = attempt.end == BuildEnd::TimedOut;
    // Sound compilers take minutes over hashcat's kernels on a busy machine.
    constexpr std::size_t largeProgram = 10'000;
    if (hung && inquiry.unit.code.size() > largeProgram) {
        inquiry.add(
            {.id = "build_unfinished",
             .summary =
                 "The build did not end in time. The program is large, so the compiler may only be slow.",
             .fix = "Give it longer with --timeout.",
             .blame = Blame::Device});
        return;
    }
    // What else is wrong may be the way round. After a hang, each trial could take as long again.
    findSourceMistakes(inquiry);
    const bool explained = hung || findIncludePathFaults(inquiry) || findUnofferedLanguage(inquiry) ||
                           findRefusedOptions(inquiry);
    if (!findLackingParts(inquiry) && !explained && !findLinkFaults(inquiry)) findExceededLimits(inquiry);
    Diagnosis death{.id = hung ? "compiler_hung" : "compiler_crashed",
                    .summary = capitalised(attempt.error) +
                               (hung ? "." : ". A compiler must not crash, whatever it is given."),
                    .fix = hung ? "A very large kernel may only need a longer --timeout. Otherwise send the "
                                  "reproducer to the driver's vendor."
                                : adviceForVendor(inquiry),
                    .blame = Blame::Driver};
    inquiry.result.diagnoses.insert(inquiry.result.diagnoses.begin(), std::move(death));
}

void explainFirstError(BuildInquiry& inquiry) {
    const catalog::LogMessage& error = inquiry.errors.front();
    if (!catalog::missingHeader(error).empty()) {
        inquiry.addAt(error,
                      {.id = "header_not_found",
                       .summary = formatText("The header {} was not found.", catalog::missingHeader(error)),
                       .fix = "Pass its folder with -I. A relative one starts from the working folder."});
        return;
    }
    inquiry.addAt(error, {.id = "compile_error",
                          .summary = errorSentence(error),
                          .fix = inquiry.facts.builtElsewhere
                                     ? "Another compiler accepts this line, so it may lean on that one's "
                                       "extensions or leniency."
                                     : "Mend this line first: later errors often follow from it."});
}

void explainWithoutALine(BuildInquiry& inquiry) {
    const BuildAttempt& attempt = inquiry.facts.attempt;
    if (attempt.failedAfterBuilding()) {
        const auto unresolved = catalog::unresolvedIn(attempt.log);
        inquiry.add({.id = "kernel_not_created",
                     .summary = formatText(
                         "The program builds, but {} cannot be created{}.",
                         attempt.uncreated.empty() ? "its kernels" : "the kernel " + attempt.uncreated,
                         unresolved.empty() ? "" : ": the driver lacks " + unresolved.front().name),
                     .fix = adviceForVendor(inquiry),
                     .blame = Blame::Driver,
                     .kernel = attempt.uncreated});
    } else if (catalog::admitsInternalError(attempt.log)) {
        inquiry.add({.id = "compiler_failed",
                     .summary = "The compiler finds no line wrong, and reports an error of its own.",
                     .fix = adviceForVendor(inquiry),
                     .blame = Blame::Driver});
    } else if (inquiry.facts.builtElsewhere) {
        inquiry.add(
            {.id = "unexplained",
             .summary = "The kernel builds on another device, and this compiler names no line that is wrong.",
             .fix = adviceForVendor(inquiry),
             .blame = Blame::Driver});
    } else {
        inquiry.add({.id = "unexplained",
                     .summary = attempt.log.empty() ? "The compiler refused the kernel and gave an empty log."
                                                    : "The compiler names no line that is wrong.",
                     .fix = "A second compiler, such as PoCL's, would tell whether the kernel is at fault."});
    }
}

void explainRefusal(BuildInquiry& inquiry) {
    if (findIncludePathFaults(inquiry)) return;
    const bool mistaken = findSourceMistakes(inquiry);
    // Until its headers are read, nothing is known of what the kernel needs.
    if (!mistaken && !inquiry.errors.empty() && !catalog::missingHeader(inquiry.errors.front()).empty()) {
        explainFirstError(inquiry);
        return;
    }
    const bool refused = findUnofferedLanguage(inquiry) || findRefusedOptions(inquiry);
    if (findLackingParts(inquiry) || mistaken || refused) return;
    for (const auto rule : {findExceededLimits, findLinkFaults, findUnenabledExtensions, findFittingLanguage,
                            findDeviceGuards, findBrokenClaims, findMissingDefines}) {
        if (rule(inquiry)) return;
    }
    if (inquiry.errors.empty())
        explainWithoutALine(inquiry);
    else
        explainFirstError(inquiry);
}

void explainSuccess(BuildInquiry& inquiry) {
    if (findExceededLimits(inquiry) || !inquiry.decidingGuard()) return;
    if (!findFittingLanguage(inquiry) && !findDeviceGuards(inquiry)) findMissingDefines(inquiry);
}

}  // namespace

Explanation explainBuild(const BuildFacts& build) {
    BuildInquiry inquiry(build);
    if (!build.compilerWorks) {
        inquiry.add({.id = "compiler_broken",
                     .summary = "This device cannot build even the simplest kernel.",
                     .fix = brokenCompilerAdvice(build.attempt.log),
                     .blame = Blame::Driver});
    } else if (build.attempt.end == BuildEnd::Built) {
        explainSuccess(inquiry);
    } else if (build.attempt.end == BuildEnd::Refused) {
        explainRefusal(inquiry);
    } else {
        explainDeath(inquiry);
    }
    inquiry.result.blame = gravestBlame(inquiry.result.diagnoses);
    return std::move(inquiry.result);
}

void learnFrom(const Explanation& other, const BuildFacts& build, Explanation& explanation) {
    const auto errorOf = [](auto& each) {
        return std::ranges::find(each.diagnoses, "compile_error", &Diagnosis::id);
    };
    const auto own = errorOf(explanation);
    const auto others = errorOf(other);
    if (other.buildsAs && own != explanation.diagnoses.end()) {
        const std::string language = toText(*other.buildsAs);
        own->id = "language_unsupported";
        own->summary +=
            formatText(" Another device builds it as OpenCL C {}, which this one {}.", language,
                       claims::language(build.device, *other.buildsAs) ? "has with fewer features" : "lacks");
        own->fix =
            formatText("Run it on that device with -cl-std=CL{}, or keep to what this one has.", language);
        own->blame = Blame::Device;
    } else if (explanation.blame == Blame::Device && !build.builtElsewhere &&
               others != other.diagnoses.end() && other.diagnoses.size() == 1) {
        // The other device has all that the kernel needs. An error that both report is no limit of this one.
        const auto errors = BuildInquiry(build).errors;
        if (std::ranges::any_of(errors, [&](const catalog::LogMessage& error) {
                return error.line == others->line && fileName(error.file) == fileName(others->file);
            }))
            explanation.diagnoses.push_back(*others);
    }
    explanation.blame = gravestBlame(explanation.diagnoses);
}

std::string brokenCompilerAdvice(std::string_view log) {
    for (const std::string& word : split(log, " '\"\n")) {
        if (word.ends_with(".bc") && contains(log, "cannot open file")) {
            return formatText(
                "The libclc file {} is missing. Install libclc; if that has no file for this GPU, move to "
                "Rusticl or ROCm.",
                word);
        }
    }
    if (contains(log, "unknown target CPU"))
        return "The driver's LLVM is older than this processor. Install a newer PoCL and LLVM.";
    return "Reinstall the driver with its compiler, and check that its cache folder can be written.";
}

Strings devicesWithDoubles(const Report& report) {
    const Strings labels = deviceLabels(report);
    Strings found;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        if (claims::fp64(report.devices[i]) == true) found.push_back(labels[i]);
    }
    return found;
}

}  // namespace clscope::analysis
