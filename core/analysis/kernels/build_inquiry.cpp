#include "core/analysis/kernels/build_inquiry.h"

#include <array>

namespace clscope::analysis {
namespace {

/// Each compiler makes up a name for the main file, so it is the headers that are recognised.
bool namesAHeader(const Preprocessed& unit, const std::string& file) {
    const auto is = [&](std::string_view header) {
        return !header.empty() && fileName(header) == fileName(file);
    };
    return std::ranges::any_of(unit.inclusions, is, &Inclusion::name) ||
           std::ranges::any_of(unit.renumbered, [&](const auto& each) { return is(each.second.file); }) ||
           std::ranges::any_of(std::array{".h", ".hpp", ".clh", ".inc"},
                               [&](const char* ending) { return file.ends_with(ending); });
}

}  // namespace

BuildInquiry::BuildInquiry(const BuildFacts& build)
    : facts(build),
      unit(preprocessFor(build.device, build.source, build.read)),
      outline(outlineOf(unit.code)),
      errors(catalog::errorsIn(build.attempt.log)),
      result{.mended = build.source} {
    for (catalog::LogMessage& error : errors) {
        if (namesAHeader(unit, error.file)) {
            while (error.file.starts_with("./")) error.file.erase(0, 2);
            continue;
        }
        // Oclgrind takes no notice of #line.
        const Lexeme place =
            error.file == "<kernel>" ? Lexeme{.line = error.line} : unit.placeOfLine(error.line);
        error.file = place.file;
        error.line = place.line;
    }
    for (const WrittenImage& image : writtenImages(unit.written)) {
        if (image.type.text != "image3d_t") continue;
        outline.optionalWords.push_back(unit.placeOfLine(image.writeLine));
        outline.optionalWords.back().text = "cl_khr_3d_image_writes";
    }
}

void BuildInquiry::addAt(const Lexeme& place, Diagnosis diagnosis) {
    diagnosis.file = place.file;
    diagnosis.line = place.line;
    add(std::move(diagnosis));
}

void BuildInquiry::addAt(const catalog::LogMessage& error, Diagnosis diagnosis) {
    addAt(Lexeme{.file = error.file, .line = error.line}, std::move(diagnosis));
}

std::string BuildInquiry::undeclared() const {
    return errors.empty() ? "" : catalog::undeclaredName(errors.front());
}

std::size_t BuildInquiry::countOf(std::string_view word) const {
    return static_cast<std::size_t>(std::ranges::count(unit.code, word, &Lexeme::text));
}

std::optional<BranchGuard> BuildInquiry::decidingGuard() const {
    std::vector<BranchGuard> guards;
    const auto consider = [&](const Dictionary<BranchGuard>& skipped, std::string_view word) {
        if (const auto found = skipped.find(word); found != skipped.end()) guards.push_back(found->second);
    };
    for (const BranchGuard& stop : unit.stops) {
        if (errors.empty() ? facts.attempt.end == BuildEnd::Refused : errors.front().line == stop.place.line)
            guards.push_back(stop);
    }
    consider(unit.skippedMacros, undeclared());
    consider(unit.skippedNames, undeclared());
    const bool noKernel =
        facts.attempt.end == BuildEnd::Built
            ? facts.attempt.kernels.empty()
            : errors.empty() && std::ranges::none_of(outline.functions, &OutlinedFunction::isKernel);
    if (noKernel) consider(unit.skippedNames, "kernel");
    std::erase_if(guards, [](const BranchGuard& guard) { return guard.macros.empty(); });
    return guards.empty() ? std::nullopt : std::optional(guards.front());
}

std::optional<BuildAttempt> BuildInquiry::rebuilt(const KernelSource& source) const {
    return facts.rebuild ? std::optional(facts.rebuild(source)) : std::nullopt;
}

bool BuildInquiry::builds(const KernelSource& source) const {
    const auto attempt = rebuilt(source);
    return attempt && attempt->end == BuildEnd::Built && !attempt->kernels.empty();
}

bool BuildInquiry::getsFurther(const KernelSource& source) const {
    const auto attempt = rebuilt(source);
    if (!attempt || attempt->end == BuildEnd::Built || errors.empty()) return builds(source);
    const auto later = catalog::errorsIn(attempt->log);
    return !later.empty() && std::ranges::count(later, errors.front().text, &catalog::LogMessage::text) == 0;
}

std::string errorSentence(const catalog::LogMessage& error) {
    return capitalised(error.text) + (error.text.ends_with('?') || error.text.ends_with('.') ? "" : ".");
}

}  // namespace clscope::analysis
