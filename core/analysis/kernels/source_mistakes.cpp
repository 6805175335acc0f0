// The usual mistakes in a kernel, recognised without a compiler's help.

#include <array>

#include "core/analysis/kernels/build_inquiry.h"

namespace clscope::analysis {
namespace {

struct SourceEdit {
    std::size_t offset;
    std::size_t length;
    std::string text;
};

std::string withEdits(std::string_view source, std::vector<SourceEdit> edits) {
    std::ranges::sort(edits, {}, &SourceEdit::offset);
    std::string text;
    std::size_t done = 0;
    for (const SourceEdit& edit : edits) {
        if (edit.offset < done) continue;
        text.append(source.substr(done, edit.offset - done)).append(edit.text);
        done = edit.offset + edit.length;
    }
    return text.append(source.substr(done));
}

bool isHostHeader(std::string_view name) {
    constexpr std::array standard{"stdio.h",  "stdlib.h", "string.h", "math.h",    "time.h",   "assert.h",
                                  "stdint.h", "stddef.h", "unistd.h", "windows.h", "iostream", "vector",
                                  "string",   "cmath",    "cstdio",   "cstdlib"};
    return name.starts_with("CL/") || name.starts_with("OpenCL/") || includes(standard, name);
}

void hostHeaders(BuildInquiry& inquiry, std::vector<SourceEdit>& edits) {
    Strings names;
    for (const auto& [place, name, path] : inquiry.unit.inclusions) {
        // Some compilers have such a header, and take it without complaint.
        const bool complains = inquiry.facts.attempt.log.empty() || inquiry.logMentions(fileName(name)) ||
                               (path.empty() && inquiry.logMentions("not found"));
        if (!isHostHeader(name) || !complains) continue;
        names.push_back(name);
        inquiry.addAt(place, {.id = "host_header",
                              .summary = formatText(
                                  "The kernel includes {}, which is a header for the host program.", name),
                              .fix = "Remove the line. OpenCL C has its types and functions built in."});
    }
    const std::string_view source = inquiry.facts.source.text;
    const std::vector<Token>& tokens = inquiry.unit.written;
    for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
        if (tokens[at].text != "#" || tokens[at + 1].text != "include") continue;
        const std::size_t start = tokens[at + 2].offset + 1;
        const std::size_t end = std::min(source.find_first_of(">\"\n", start), source.size());
        if (includes(names, source.substr(start, end - start)))
            edits.push_back({tokens[at].offset, std::min(end + 1, source.size()) - tokens[at].offset, ""});
    }
}

void wrongAccess(BuildInquiry& inquiry, const WrittenImage& image, std::vector<SourceEdit>& edits) {
    inquiry.addAt(
        inquiry.unit.placeOfLine(image.type.line),
        {.id = "image_access_qualifier",
         .summary = formatText("\"{}\" is read-only{}, but line {} writes to it.", image.name.text,
                               image.access ? "" : ", having no access qualifier",
                               inquiry.unit.placeOfLine(image.writeLine).line),
         .fix = image.alsoRead
                    ? "It is read too, so use two images, one read_only and one write_only, or "
                      "read_write with OpenCL C 2.0."
                    : formatText("Declare it as write_only {} {}.", image.type.text, image.name.text)});
    if (image.alsoRead) return;
    edits.push_back(image.access ? SourceEdit{image.access->offset, image.access->text.size(), "write_only"}
                                 : SourceEdit{image.type.offset, 0, "write_only "});
}

/// What a web page or a word processor puts in place of plain characters.
void pastedCharacters(BuildInquiry& inquiry, std::vector<SourceEdit>& edits) {
    constexpr auto lookalikes =
        std::to_array<std::array<std::string_view, 3>>({{"\u00A0", " ", "a no-break space"},
                                                        {"\u200B", "", "a zero-width space"},
                                                        {"\u2013", "-", "a dash for a minus"},
                                                        {"\u2212", "-", "a typeset minus"},
                                                        {"\u2018", "'", "a curly quote"},
                                                        {"\u2019", "'", "a curly quote"},
                                                        {"\u201C", "\"", "a curly quote"},
                                                        {"\u201D", "\"", "a curly quote"}});
    const KernelSource& source = inquiry.facts.source;
    std::vector<SourceEdit> plain;
    Strings names;
    for (const auto& [odd, usual, name] : lookalikes) {
        for (auto at = source.text.find(odd); at != std::string::npos; at = source.text.find(odd, at + 1)) {
            plain.push_back({at, odd.size(), std::string(usual)});
            appendOnce(names, std::string(name));
        }
    }
    if (plain.empty() || inquiry.errors.empty() ||
        !inquiry.getsFurther({withEdits(source.text, plain), source.options}))
        return;
    inquiry.addAt(
        inquiry.errors.front(),
        {.id = "pasted_character",
         .summary = formatText("The source has {}, as text copied from a web page does.", listed(names)),
         .fix = "Type plain characters in their place."});
    appendAll(edits, plain);
}

/// By convention a macro's name has no small letter. OpenCL's own constants are not the host's to define.
bool looksLikeHostMacro(const std::string& name) {
    return name != lowerCase(name) && !name.starts_with("CLK_") && !name.starts_with("CL_") &&
           std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
}

}  // namespace

bool findSourceMistakes(BuildInquiry& inquiry) {
    const std::size_t before = inquiry.result.diagnoses.size();
    std::vector<SourceEdit> edits;
    pastedCharacters(inquiry, edits);
    hostHeaders(inquiry, edits);
    for (const WrittenImage& image : writtenImages(inquiry.unit.written)) {
        if (!image.access || image.access->text.ends_with("read_only")) wrongAccess(inquiry, image, edits);
    }
    inquiry.result.mended.text = withEdits(inquiry.facts.source.text, edits);
    return inquiry.result.diagnoses.size() > before;
}

bool findMissingDefines(BuildInquiry& inquiry) {
    if (const auto guard = inquiry.decidingGuard()) {
        Strings options;
        for (const std::string& macro : guard->macros) options.push_back(formatText("-D{}=", macro));
        const bool failed = !inquiry.errors.empty();
        inquiry.addAt(
            guard->place,
            {.id = "missing_define",
             .summary = formatText("{} That follows from this test of {}, which nothing defines.",
                                   failed ? errorSentence(inquiry.errors.front()) : "No kernel is left.",
                                   listed(guard->macros)),
             .fix = formatText("Pass what the host program passes: {} and a value.", join(options, " or "))});
        return true;
    }
    if (!looksLikeHostMacro(inquiry.undeclared())) return false;
    KernelSource defined = inquiry.facts.source;
    Strings options;
    for (const catalog::LogMessage& error : inquiry.errors) {
        const std::string name = catalog::undeclaredName(error);
        if (!looksLikeHostMacro(name) || includes(options, formatText("-D{}=", name))) continue;
        options.push_back(formatText("-D{}=", name));
        defined.options +=
            formatText(" {}{}", options.back(), contains(error.text, "type name") ? "float" : "16");
    }
    // The values are guesses, so this is never offered as the mended source.
    const bool cures = inquiry.builds(defined);
    inquiry.addAt(
        inquiry.errors.front(),
        {.id = cures ? "missing_define" : "compile_error",
         .summary = errorSentence(inquiry.errors.front()),
         .fix = formatText("If the host program defines it, pass {} with the value that it uses.{}",
                           listed(options), cures ? " With a trial value the kernel builds." : "")});
    return true;
}

}  // namespace clscope::analysis
