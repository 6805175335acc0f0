#include "app/cli/console.h"

#include "core/base/foreign_text.h"
#include "core/formats/export/text.h"
#include "core/os/files.h"

namespace clscope::cli {
namespace {

bool isCapable(bool standardError) {
    return os::terminalColumns(standardError) && os::variable(os::environment(), "TERM") != "dumb";
}

/// Replaces the line of progress.
void showProgress(const std::string& line) {
    static const bool shown = isCapable(true);
    if (!shown) return;
    const std::size_t room = std::max<std::size_t>(os::terminalColumns(true).value_or(80), 10) - 2;
    os::writeStandardError("\r\x1b[K" + shortened(printableLine(line), room));
}

exporting::Terminal terminal(bool standardError) {
    // Output that is piped is not wrapped, so that a search finds whole sentences.
    constexpr std::size_t unlimited = 100'000;
    return {.columns = os::terminalColumns(standardError).value_or(unlimited),
            .colour = isCapable(standardError) && !os::environment().contains("NO_COLOR")};
}

}  // namespace

Result<> checkOutputs(const Options& options, files::Content content, const Strings& inputs,
                      std::vector<files::Output> others) {
    bool printed = false;
    for (const auto& [form, path] : options.outputs) {
        if (path != "-") {
            others.push_back({.path = path, .content = content});
        } else if (std::exchange(printed, true)) {
            return failure("Two forms cannot both go to standard output.");
        }
    }
    for (const files::Output& output : others) {
        if (auto writable = files::checkWritable(output); !writable) return writable;
    }
    if (options.force) return {};
    return files::checkHarmless(others, inputs).map_error([](const std::string& why) {
        return why + " Name another file, or add --force.";
    });
}

Result<> deliver(const Options& options, const std::function<std::string(exporting::Form)>& render,
                 const present::Document& text, bool aside) {
    showProgress("");
    Strings errors;
    bool printed = false;
    const auto note = [&](const Result<>& result) {
        if (!result) errors.push_back(result.error());
    };
    for (const auto& [form, path] : options.outputs) {
        printed = printed || path == "-" || os::placeOf(path).isStandardOutput;
        note(path == "-" ? os::writeStandardOutput(render(form)) : os::writeFile(path, render(form)));
    }
    if (aside) os::writeStandardError("\n" + exporting::toText(text, terminal(true)));
    if (!aside && !printed) note(os::writeStandardOutput(exporting::toText(text, terminal(false))));
    if (!errors.empty()) return failure(join(errors, "\n"));
    return {};
}

const Host& thisMachine() {
    static const Host host = os::describeHost();
    return host;
}

Report shareable(const Options& options, Report report) {
    return options.identify ? std::move(report) : analysis::anonymised(std::move(report), thisMachine());
}

void say(std::string_view message) {
    showProgress("");
    os::writeStandardError(printable(message) + "\n");
}

jobs::Site siteFor(const Options& options) {
    jobs::Site site{.settings = {.worker = os::executablePath(),
                                 .environment = os::environment(),
                                 .cancel = &os::catchInterrupts()},
                    .onStep = [](const jobs::Progress& step) {
                        showProgress((step.total > 0 ? formatText("[{}/{}] ", step.done, step.total) : "") +
                                     step.activity);
                    }};
    if (options.timeout) site.settings.deadlines = {.query = *options.timeout, .work = *options.timeout};
    if (options.ssh) site.destination = {.host = *options.ssh, .program = options.remoteCli};
    return site;
}

}  // namespace clscope::cli
