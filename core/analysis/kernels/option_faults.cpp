// Failures that lie in the build options, or in how a driver reads them.

#include <utility>

#include "core/analysis/kernels/build_inquiry.h"
#include "core/analysis/kernels/option_words.h"
#include "core/catalog/claims.h"
#include "core/catalog/language.h"
#include "core/scenario/tasks.h"

namespace clscope::analysis {
namespace {

constexpr int invalidBuildOptions = -43;

bool refusedOptions(const BuildAttempt& attempt) {
    return attempt.cause && attempt.cause->code == invalidBuildOptions;
}

bool holdsHeader(const BuildFacts& facts, const std::string& folder, const std::string& name) {
    return facts.read && facts.read(formatText("{}/{}", folder, name));
}

/// Whether a header or an option may be what stopped the compiler.
bool mayLackAHeader(const BuildInquiry& inquiry) {
    return inquiry.errors.empty() || !catalog::missingHeader(inquiry.errors.front()).empty();
}

/// One way to make a compiler look in a folder.
struct SearchForm {
    KernelSource source;
    /// Completes "Pass …".
    std::string advice;
};

/// Some drivers take no space in -I, however it is written. An #include line may always have one.
std::optional<SearchForm> withSpaceInIncludes(const BuildFacts& facts, KernelSource source,
                                              const std::string& folder) {
    const auto slash = folder.find_last_of("/\\", folder.find(' '));
    const std::string head = slash == std::string::npos ? "." : folder.substr(0, slash + 1);
    const std::string tail = folder.substr(slash + 1) + "/";
    // Privacy leaves source code alone, so the user's name must not get into it.
    const std::string home = fileName(facts.report.host.home);
    if (!home.empty() && includes(split(tail, "/\\"), home)) return std::nullopt;
    const std::vector<Token> tokens = tokenise(facts.source.text);
    std::string example;
    for (std::size_t at = tokens.size(); at-- > 2;) {
        if (tokens[at - 2].text != "#" || tokens[at - 1].text != "include") continue;
        const std::size_t start = tokens[at].offset + 1;
        const std::string name = source.text.substr(start, source.text.find_first_of("\">\n", start) - start);
        if (!holdsHeader(facts, folder, name)) continue;
        source.text.insert(start, tail);
        example = tail + name;
    }
    source.options = trimmed(formatText("{} -I{}", source.options, head));
    return SearchForm{source, formatText("-I{} and write #include \"{}\"", head, example)};
}

/// The first form with which the compiler gets past its error. `options` have no -I for the folder.
std::optional<SearchForm> workingSearch(const BuildInquiry& inquiry, const std::string& options,
                                        const std::string& folder) {
    const bool spaced = contains(folder, " ");
    const std::string option = spaced ? formatText("-I\"{}\"", folder) : "-I" + folder;
    const std::string& text = inquiry.facts.source.text;
    std::vector<SearchForm> forms{{{text, std::string(trimmed(options + " " + option))}, option}};
    if (const auto split =
            spaced ? withSpaceInIncludes(inquiry.facts, {text, options}, folder) : std::nullopt)
        forms.push_back(*split);
    for (const SearchForm& form : forms) {
        const auto attempt = inquiry.rebuilt(form.source);
        if (!attempt || refusedOptions(*attempt)) continue;
        if (std::ranges::none_of(catalog::errorsIn(attempt->log), [&](const catalog::LogMessage& error) {
                return holdsHeader(inquiry.facts, folder, catalog::missingHeader(error));
            }))
            return form;
    }
    return std::nullopt;
}

/// Where the folder of the -I at `at` has a space. Unquoted, its parts are words of their own.
bool spaceInPath(BuildInquiry& inquiry, std::vector<OptionWord> words, std::size_t at) {
    const OptionWord given = std::exchange(words[at], {});
    std::string folder = given.value;
    for (++at; at < words.size() && !replaced(words[at].text, "\"", "").starts_with('-'); ++at)
        folder += " " + std::exchange(words[at].text, "");
    if (!contains(folder, " ")) return false;
    // The specification allows quotation marks round the folder, and nothing else.
    const bool proper = folder == given.value && given.text.starts_with("-I") && given.text.ends_with('"');
    const bool needed = std::ranges::any_of(inquiry.unit.inclusions, [&](const Inclusion& each) {
        return holdsHeader(inquiry.facts, folder, each.name) &&
               (inquiry.errors.empty() || catalog::missingHeader(inquiry.errors.front()) == each.name);
    });
    if (!needed && !inquiry.errors.empty()) return false;
    const auto form = workingSearch(inquiry, joinOptions(words), folder);
    const bool cured = form && inquiry.getsFurther(form->source);
    if (proper && !cured) return false;
    if (form) inquiry.result.mended = form->source;
    inquiry.add({.id = "space_in_include_path",
                 .summary = formatText("The folder \"{}\" has a space in its name, {}.", folder,
                                       proper ? "which this driver does not take even in quotation marks"
                                              : "where the option ends"),
                 .fix = form ? formatText("Pass {}, or rename the folder.", form->advice)
                             : "Rename the folder, or link to it by a name with no space.",
                 .blame = proper ? Blame::Driver : Blame::Kernel});
    return true;
}

bool quotedPaths(BuildInquiry& inquiry) {
    std::vector<OptionWord> words = optionWords(inquiry.facts.source.options);
    Strings plain;
    for (OptionWord& word : words) {
        if (!word.text.starts_with("-I") || !word.text.ends_with('"') || contains(word.value, " ")) continue;
        word.text = "-I" + word.value;
        plain.push_back(word.text);
    }
    const KernelSource unquoted{inquiry.facts.source.text, joinOptions(words)};
    if (plain.empty() || !inquiry.getsFurther(unquoted)) return false;
    inquiry.result.mended.options = unquoted.options;
    inquiry.add({.id = "quoted_include_path",
                 .summary =
                     "This driver finds the header only without the quotation marks round the folder of "
                     "-I, though the specification allows them.",
                 .fix = formatText("Pass {}.", join(plain, " ")),
                 .blame = Blame::Driver});
    return true;
}

Diagnosis aboutRefusedOption(const BuildFacts& facts, const OptionWord& option) {
    const catalog::OptionKind kind = catalog::kindOfOption(facts.device, option.text);
    if (kind == catalog::OptionKind::Owed)
        return {.id = "bad_option",
                .summary = formatText("This compiler refuses {}, which the specification makes it take.",
                                      option.text),
                .fix = "Leave the option out, and send the reproducer to the driver's vendor.",
                .blame = Blame::Driver};
    const bool others = kind == catalog::OptionKind::NotOwed;
    return {.id = "bad_option",
            .summary = formatText("This compiler does not take the option {}.", option.text),
            .fix = others ? "Leave it out here: it is for another vendor's devices, or for what this one "
                            "does not claim."
                          : "It is no option of the specification. Check its spelling, or leave it out.",
            .blame = others || facts.builtElsewhere ? Blame::Device : Blame::Kernel};
}

}  // namespace

std::optional<FoundHeaders> findHeadersIn(const std::string& folder, const BuildFacts& build) {
    const BuildInquiry inquiry(build);
    if (folder.empty() || !mayLackAHeader(inquiry)) return std::nullopt;
    // The program may be meant to run in the kernel's folder, so that each -I starts from there.
    Strings folders{folder};
    for (const OptionWord& word : optionWords(build.source.options)) {
        if (word.flag == "-I") folders.push_back(formatText("{}/{}", folder, word.value));
    }
    const std::string missed = inquiry.errors.empty() ? "" : catalog::missingHeader(inquiry.errors.front());
    for (const Inclusion& header : inquiry.unit.inclusions) {
        // Not every compiler looks in the working folder.
        if (!header.path.empty() && (header.path != header.name || header.name != missed)) continue;
        const auto home = std::ranges::find_if(
            folders, [&](const auto& each) { return holdsHeader(build, each, header.name); });
        const auto form =
            home == folders.end() ? std::nullopt : workingSearch(inquiry, build.source.options, *home);
        if (!form) continue;
        return FoundHeaders{
            form->source,
            {.id = "include_path",
             .line = header.place.line,
             .summary = formatText(
                 "{} was found from the kernel's own folder, where a compiler does not look: it is "
                 "given text, and no file.",
                 header.name),
             .fix = formatText("Your program must pass {}.", form->advice),
             .blame = Blame::Nobody,
             .file = std::string(header.place.file)}};
    }
    return std::nullopt;
}

bool findIncludePathFaults(BuildInquiry& inquiry) {
    if (!mayLackAHeader(inquiry)) return false;
    const std::vector<OptionWord> words = optionWords(inquiry.facts.source.options);
    for (std::size_t at = 0; at < words.size(); ++at) {
        if (words[at].flag == "-I" && spaceInPath(inquiry, words, at)) return true;
    }
    return quotedPaths(inquiry);
}

bool findUnofferedLanguage(BuildInquiry& inquiry) {
    const BuildFacts& facts = inquiry.facts;
    const std::string language = languageOption(facts.source.options);
    const std::string option = "-cl-std=" + language;
    if (catalog::kindOfOption(facts.device, option) != catalog::OptionKind::NotOwed) return false;
    // A compiler that took the option anyway has its own complaint, at some line of the kernel.
    const bool taken = !inquiry.errors.empty() || inquiry.builds({simplestKernel, option});
    if (taken && !facts.builtElsewhere && !inquiry.logMentions("cl-std")) return false;
    Strings offered;
    for (const Version each : catalog::languagesOf(facts.device)) offered.push_back("CL" + toText(each));
    const bool offline = containsIgnoringCase(language, "CLC++") && claims::spirv(facts.device) == true;
    inquiry.add(
        {.id = "language_unsupported",
         .summary = formatText("This device does not offer {}.", option),
         .fix = (offered.empty() ? "Leave the option out." : formatText("It offers {}.", listed(offered))) +
                (offline ? formatText(" C++ for OpenCL can be compiled offline and loaded as SPIR-V: the "
                                      "{} check has the commands.",
                                      scenario::checkFor("spirv"))
                         : ""),
         .blame = Blame::Device});
    inquiry.result.mended.options = withLanguage(facts.source.options, offered.empty() ? "" : offered.back());
    return true;
}

bool findRefusedOptions(BuildInquiry& inquiry) {
    const BuildFacts& facts = inquiry.facts;
    std::vector<OptionWord> words = optionWords(facts.source.options);
    // Few compilers say which option they refuse, and some give the code of an error in the source.
    const auto takes = [&](const std::string& options) {
        return !facts.rebuild || inquiry.builds({simplestKernel, options});
    };
    if (words.empty() || !inquiry.errors.empty() ||
        (takes(facts.source.options) && !refusedOptions(facts.attempt)) || !takes(""))
        return false;
    const std::size_t before = inquiry.result.diagnoses.size();
    for (OptionWord& word : words) {
        const bool plainValue = !word.flag.empty() && !contains(word.text, "\"");
        if (plainValue || takes(word.text)) continue;
        inquiry.add(aboutRefusedOption(facts, word));
        if (word.flag.empty()) word.text.clear();
    }
    if (inquiry.result.diagnoses.size() > before) {
        inquiry.result.mended.options = joinOptions(words);
        return true;
    }
    inquiry.add({.id = "bad_option",
                 .summary = "This compiler does not take these options together.",
                 .fix = "Leave them out one by one, starting with each -D whose name or value is unusual.",
                 .blame = facts.builtElsewhere ? Blame::Device : Blame::Kernel});
    return true;
}

}  // namespace clscope::analysis
