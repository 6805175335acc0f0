#include "core/analysis/kernels/build_diagnosis.h"

#include <array>

#include "core/analysis/devices/naming.h"
#include "core/analysis/kernels/kernel_text.h"
#include "core/catalog/claims.h"
#include "core/scenario/tasks.h"

namespace clscope::analysis {
namespace {

constexpr int invalidBuildOptions = -43;

/// Whether a word is a scalar type or one of its vectors.
bool isTypeOf(std::string_view word, std::string_view scalar) {
    return word.starts_with(scalar) &&
           includes(std::array{"", "2", "3", "4", "8", "16"}, word.substr(scalar.size()));
}

bool isHostHeader(std::string_view name) {
    constexpr std::array standard{"stdio.h",  "stdlib.h", "string.h",  "math.h",   "time.h",
                                  "assert.h", "unistd.h", "windows.h", "iostream", "vector",
                                  "string",   "cmath",    "cstdio",    "cstdlib"};
    return name.starts_with("CL/") || name.starts_with("OpenCL/") || includes(standard, name);
}

class Explainer {
public:
    explicit Explainer(const FailedBuild& build)
        : build_(build),
          source_(build.source.text),
          tokens_(tokenise(source_)),
          result_{.mended = build.source} {}

    Explanation explain() {
        if (!build_.compilerWorks) {
            add({.id = "compiler_broken",
                 .summary = "This device cannot build even the simplest kernel.",
                 .fix = brokenCompilerAdvice(build_.attempt.log),
                 .blame = Blame::Driver});
        } else {
            death();
            hostHeaders();
            images();
            optionalType("double", "fp64", claims::fp64(build_.device));
            optionalType("half", "fp16", claims::fp16(build_.device));
            language();
            if (result_.diagnoses.empty()) fromLog();
        }
        applyEdits();
        // A crash is the driver's fault whatever the kernel is; a wrong kernel is wrong whatever the device
        // lacks.
        for (const Blame blame : {Blame::Device, Blame::Kernel, Blame::Driver}) {
            if (std::ranges::find(result_.diagnoses, blame, &Diagnosis::blame) != result_.diagnoses.end())
                result_.blame = blame;
        }
        return result_;
    }

private:
    struct Edit {
        std::size_t offset;
        std::size_t length;
        std::string text;
    };

    void add(Diagnosis diagnosis) { result_.diagnoses.push_back(std::move(diagnosis)); }

    [[nodiscard]] bool logMentions(std::string_view text) const { return contains(build_.attempt.log, text); }

    void enable(std::string_view extension) {
        edits_.push_back({.offset = 0,
                          .length = 0,
                          .text = formatText("#pragma OPENCL EXTENSION {} : enable\n", extension)});
    }

    void applyEdits() {
        std::ranges::stable_sort(edits_, {},
                                 [](const Edit& edit) { return std::pair(edit.offset, edit.length); });
        result_.mended.text.clear();
        std::size_t done = 0;
        for (const Edit& edit : edits_) {
            if (edit.offset < done) continue;
            result_.mended.text.append(source_.substr(done, edit.offset - done)).append(edit.text);
            done = edit.offset + edit.length;
        }
        result_.mended.text.append(source_.substr(done));
    }

    void death() {
        if (build_.attempt.end == BuildEnd::Refused) return;
        const bool hung = build_.attempt.end == BuildEnd::TimedOut;
        add({.id = hung ? "compiler_hung" : "compiler_crashed",
             .summary = capitalised(build_.attempt.error) +
                        (hung ? "." : ". A compiler must not crash, whatever it is given."),
             .fix = hung ? "A very large kernel may only need a longer --timeout. Otherwise send the "
                           "reproducer to the driver's vendor."
                         : "Send the reproducer to the driver's vendor. -cl-opt-disable, or another version "
                           "of the driver, may get round it.",
             .blame = Blame::Driver});
    }

    void hostHeaders() {
        for (std::size_t at = 0; at + 2 < tokens_.size(); ++at) {
            if (tokens_[at].text != "#" || tokens_[at + 1].text != "include") continue;
            const std::size_t start = tokens_[at + 2].offset + 1;
            const std::size_t end = std::min(source_.find_first_of(">\"\n", start), source_.size());
            const std::string_view name = source_.substr(start, end - start);
            // The line may be in a branch that this compiler skipped.
            if (!isHostHeader(name) ||
                (!build_.attempt.log.empty() && !logMentions("not found") && !logMentions(fileName(name))))
                continue;
            add({.id = "host_header",
                 .line = tokens_[at].line,
                 .summary =
                     formatText("The kernel includes {}, which is a header for the host program.", name),
                 .fix = "Remove the line. OpenCL C has its types and functions built in."});
            edits_.push_back({.offset = tokens_[at].offset,
                              .length = std::min(end + 1, source_.size()) - tokens_[at].offset,
                              .text = ""});
        }
    }

    void images() {
        const auto used = std::ranges::find_if(tokens_, [](const Token& token) {
            return token.text == "image2d_t" || token.text == "image3d_t";
        });
        if (used != tokens_.end() && claims::images(build_.device) == false) {
            add({.id = "images_unsupported",
                 .line = used->line,
                 .summary = "This device has no images.",
                 .fix = "Use buffers, or another device.",
                 .blame = Blame::Device});
        }
        for (const WrittenImage& image : writtenImages(tokens_)) {
            if (!image.access || image.access->text.ends_with("read_only")) wrongAccess(image);
            if (image.type.text == "image3d_t") volumeWrite(image);
        }
    }

    void wrongAccess(const WrittenImage& image) {
        add({.id = "image_access_qualifier",
             .line = image.type.line,
             .summary = formatText("\"{}\" is read-only{}, but line {} writes to it.", image.name.text,
                                   image.access ? "" : ", having no access qualifier", image.writeLine),
             .fix = image.alsoRead
                        ? "It is read too, so use two images, one read_only and one write_only, or "
                          "read_write with OpenCL C 2.0."
                        : formatText("Declare it as write_only {} {}.", image.type.text, image.name.text)});
        if (image.alsoRead) return;
        edits_.push_back(image.access
                             ? Edit{.offset = image.access->offset,
                                    .length = image.access->text.size(),
                                    .text = "write_only"}
                             : Edit{.offset = image.type.offset, .length = 0, .text = "write_only "});
    }

    void volumeWrite(const WrittenImage& image) {
        constexpr std::string_view extension = "cl_khr_3d_image_writes";
        if (claims::imageWrites3d(build_.device) == false) {
            add({.id = "image_write_3d",
                 .line = image.writeLine,
                 .summary = formatText("This device cannot write 3D images: it lacks {}.", extension),
                 .fix = "Write to a buffer or a 2D image, and copy that into the 3D image.",
                 .blame = Blame::Device});
        } else if (!contains(source_, extension) && (build_.attempt.log.empty() || logMentions(extension))) {
            add({.id = "image_write_3d",
                 .line = image.writeLine,
                 .summary = formatText("Writing a 3D image needs {} to be enabled.", extension),
                 .fix =
                     formatText("Start the source with #pragma OPENCL EXTENSION {} : enable.", extension)});
            enable(extension);
        }
    }

    void optionalType(std::string_view type, std::string_view name, std::optional<bool> claimed) {
        const auto used =
            std::ranges::find_if(tokens_, [&](const Token& token) { return isTypeOf(token.text, type); });
        const std::string extension = formatText("cl_khr_{}", name);
        // The type may be in a branch that this compiler skipped, and half may be only pointed to.
        const bool blamed = logMentions(extension) || logMentions(formatText("'{}", type)) ||
                            containsIgnoringCase(build_.attempt.log, type == "half" ? "Float16" : "Float64");
        if (used == tokens_.end() || (!blamed && !build_.attempt.log.empty())) return;
        if (claimed == false) {
            const Strings others = type == "double" ? devicesWithDoubles(build_.report) : Strings{};
            add({.id = formatText("{}_unsupported", name),
                 .line = used->line,
                 .summary = formatText("The kernel uses {}, and this device lacks {}.", type, extension),
                 .fix = others.empty() ? "Use float instead."
                                       : formatText("Use float, or run on {}.", listed(others)),
                 .blame = Blame::Device});
        } else if (logMentions(extension) && !contains(source_, extension)) {
            add({.id = formatText("{}_not_enabled", name),
                 .line = used->line,
                 .summary = formatText("This compiler wants {} enabled before {} is used.", extension, type),
                 .fix =
                     formatText("Start the source with #pragma OPENCL EXTENSION {} : enable.", extension)});
            enable(extension);
        }
    }

    void language() {
        for (const std::string& option : split(build_.source.options, " ")) {
            if (!option.starts_with("-cl-std=")) continue;
            const auto version = findVersion(option);
            const bool cpp = containsIgnoringCase(option, "CLC++");
            if (cpp ? claims::cpp(build_.device) == true
                    : version && claims::language(build_.device, *version))
                continue;
            // A compiler that took the option anyway has its own complaint, at some line of the kernel.
            if (firstError() && !logMentions("cl-std")) continue;
            Strings offered;
            for (const Version each : {Version{1, 1}, Version{1, 2}, Version{2, 0}, Version{3, 0}}) {
                if (claims::language(build_.device, each)) offered.push_back("CL" + toText(each));
            }
            add({.id = "language_unsupported",
                 .summary = formatText("This device does not offer {}.", option),
                 .fix = (offered.empty() ? "Leave the option out."
                                         : formatText("It offers {}.", listed(offered))) +
                        (cpp && claims::spirv(build_.device) == true
                             ? formatText(" C++ for OpenCL can be compiled offline and loaded as SPIR-V: the "
                                          "{} check has the commands.",
                                          scenario::checkFor("spirv"))
                             : ""),
                 .blame = Blame::Device});
            result_.mended.options = trimmed(
                replaced(build_.source.options, option, offered.empty() ? "" : "-cl-std=" + offered.back()));
        }
    }

    [[nodiscard]] std::optional<LogMessage> firstError() const {
        for (const std::string& line : lines(build_.attempt.log)) {
            if (auto message = parseLogLine(line); message && message->isError) return message;
        }
        return std::nullopt;
    }

    void fromLog() {
        if (const auto error = firstError()) {
            add({.id = "compile_error",
                 .line = error->line,
                 .summary = capitalised(error->text) + ".",
                 .fix = build_.builtElsewhere ? "Another compiler accepts this line, so it may lean on that "
                                                "one's extensions or leniency."
                                              : "Mend this line first: later errors often follow from it."});
        } else if (build_.attempt.cause && build_.attempt.cause->code == invalidBuildOptions) {
            add({.id = "bad_option",
                 .summary = "This compiler does not know one of the options.",
                 .fix = "Leave out options that belong to another vendor.",
                 .blame = build_.builtElsewhere ? Blame::Device : Blame::Kernel});
        } else if (build_.builtElsewhere) {
            add({.id = "unexplained",
                 .summary =
                     "The kernel builds on another device, and this compiler names no line that is wrong.",
                 .fix = "Check that the kernel uses no extension that this device lacks, then send the "
                        "reproducer to the driver's vendor.",
                 .blame = Blame::Driver});
        } else {
            add({.id = "unexplained",
                 .summary = build_.attempt.log.empty()
                                ? "The compiler refused the kernel and gave an empty log."
                                : "The compiler names no line that is wrong.",
                 .fix = "Look for a function that is declared but never defined. A second compiler, such as "
                        "PoCL's, may say more."});
        }
    }

    const FailedBuild& build_;
    std::string_view source_;
    std::vector<Token> tokens_;
    std::vector<Edit> edits_;
    Explanation result_;
};

}  // namespace

Explanation explainBuild(const FailedBuild& build) {
    return Explainer(build).explain();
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
