#include "core/analysis/programs/judgement.h"

#include "core/base/foreign_text.h"

namespace clscope::programs {
namespace {

Finding noCalls(const Evidence& evidence) {
    if (evidence.machine.devices.empty() && evidence.machine.enumerated)
        return {.id = "program.no_calls",
                .severity = Severity::Warning,
                .summary = "No OpenCL call was seen, and this machine has no OpenCL device.",
                .fix = "Without a driver, a loader answers by itself and starts no layer. Install one first.",
                .command = "clscope-cli doctor"};
    return {.id = "program.no_calls",
            .severity = Severity::Warning,
            .summary = "No OpenCL call was seen, so this trace says nothing about the program.",
            .fix =
                "Check that OpenCL is turned on in it, and that it does not hand the work to a copy that is "
                "already running. A loader that can load no driver starts no layer, as when the program has "
                "an older libstdc++ than the driver needs. The tracer cannot get into a program that has its "
                "own loader without layers, "
                "calls a driver directly, clears its environment, or runs setuid or in a sandbox."};
}

}  // namespace

std::vector<Finding> judge(const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    const std::vector<Finding> ending = judgeEnding(evidence);
    std::vector<Finding> found = evidence.account.mistakes.findings(
        trace.failed(), std::ranges::find(ending, Severity::Error, &Finding::severity) != ending.end());
    appendAll(found, ending);
    if (!evidence.recordTrouble.empty()) {
        found.push_back(
            {.id = "trace.incomplete",
             .severity = Severity::Warning,
             .summary = formatText("The trace is incomplete: {}. The program ran on unharmed.",
                                   evidence.recordTrouble),
             .fix = "Let TMPDIR name a folder with room, which nothing else changes, and trace it again."});
    } else if (trace.calls == 0) {
        found.push_back(noCalls(evidence));
    } else {
        appendAll(found, judgeSpeed(evidence));
    }
    if (trace.failed() && std::ranges::find(found, Severity::Error, &Finding::severity) == found.end())
        found.push_back(
            {.id = "program.failed",
             .severity = Severity::Warning,
             .summary = formatText("The program ended with status {}, and no OpenCL call explains that.",
                                   trace.exitStatus),
             .fix = "If it found a wrong result, capture that launch with --capture, and give it to "
                    "clscope-cli run."});
    // What is wrong with the installation matters to a program that got no device.
    if (!evidence.account.mistakes.madeContext() && (trace.failed() || evidence.machine.devices.empty())) {
        for (Finding each : evidence.machine.findings) {
            if (each.severity == Severity::Note) continue;
            each.severity = Severity::Warning;
            found.push_back(std::move(each));
        }
    }
    for (Finding& each : found) {
        each.evidence = trimmed(each.evidence);
        if (!each.command.empty() && !each.fix.ends_with(each.command)) each.fix += "\n" + each.command;
    }
    std::ranges::stable_sort(found, {}, &Finding::severity);
    return found;
}

std::string captureCommand(const ProgramCommand& command, const std::string& kernel, std::uint64_t launch) {
    std::string line = command.folder.empty() ? "" : formatText("cd {} && ", shellQuoted(command.folder));
    if (!command.variables.empty()) line += "env ";
    for (const auto& [name, value] : command.variables)
        line += shellQuoted(formatText("{}={}", name, value)) + " ";
    line += formatText("clscope-cli trace --capture {} -o capture --",
                       shellQuoted(formatText("{}:{}", kernel, launch)));
    for (const std::string& word : command.words) line += " " + shellQuoted(word);
    return line;
}

}  // namespace clscope::programs
