#include <array>

#include "core/device/checks/checks.h"
#include "core/device/checks/format_experiment.h"
#include "core/model/phrases.h"
#include "resources/embedded.h"

namespace clscope::checks {
namespace {

/// Rewrites a wrong outcome to name its channels, and returns what sets this way of failing apart.
std::string nameWrongChannels(const Experiment& experiment, Outcome& outcome) {
    if (outcome.kind != Outcome::Kind::Wrong) return outcome.what;
    const Argument& out = experiment.arguments.back();
    const bool depth = experiment.arguments[1].format && experiment.arguments[1].format->order == "CL_DEPTH";
    Strings channels;
    for (std::size_t i = 0; i < out.count; ++i) {
        if (within(outcome.actual.back()[i], out.low[i], out.high[i])) continue;
        appendOnce(channels,
                   std::string(depth ? "depth" : std::array{"red", "green", "blue", "alpha"}.at(i % 4)));
    }
    const Mismatch& first = outcome.mismatches.front();
    outcome.what = formatText("{}{}: reads {} where it should read {}", phrases::wrongChannels,
                              listed(channels), first.actual, first.expected);
    return formatText("{} {}", join(channels, " "), out.element == Element::Float);
}

}  // namespace

void imageFormats(Probe& probe) {
    const Device& device = probe.device();
    probe.claim(claims::images(device),
                "each format that clGetSupportedImageFormats lists for a 2D read-write image");
    if (!probe.claimed()) {
        probe.decide(Verdict::Unsupported, "The device does not claim images.");
        return;
    }
    const auto list = std::ranges::find_if(device.imageFormats, [](const FormatList& each) {
        return each.imageType == "CL_MEM_OBJECT_IMAGE2D" && each.access == "CL_MEM_READ_WRITE";
    });
    if (list == device.imageFormats.end() || list->formats.empty()) {
        probe.decide(Verdict::Skipped, "The driver lists no 2D read-write formats.");
        return;
    }

    std::size_t tried = 0;
    std::size_t wrong = 0;
    Strings waysFailed;
    for (const ImageFormat& format : list->formats) {
        const std::string name = format.order + " " + format.type;
        const auto experiment = formatExperiment(device, format);
        if (!experiment) {
            probe.result().cases.push_back(
                {.name = name, .verdict = Verdict::Skipped, .detail = experiment.error()});
            continue;
        }
        Outcome outcome = probe.attempt(*experiment, name);
        const std::string way = nameWrongChannels(*experiment, outcome);
        probe.addCase(name, outcome);
        ++tried;
        wrong += isFault(probe.result().cases.back().verdict) ? 1 : 0;
        if (outcome || includes(waysFailed, way)) continue;
        waysFailed.push_back(way);
        probe.fail(*experiment, outcome, name);
    }
    probe.result().measured = {{"listed", static_cast<double>(list->formats.size())},
                               {"tried", static_cast<double>(tried)},
                               {"wrong", static_cast<double>(wrong)}};
    probe.succeed(formatText("All {} tried, of {} listed, read back what was written.",
                             counted(tried, "format"), list->formats.size()));
    if (wrong > 0)
        probe.decide(Verdict::Broken,
                     formatText("{} of {} fail. {}", wrong, counted(list->formats.size(), "listed format"),
                                probe.conclude().detail));
}

}  // namespace clscope::checks
