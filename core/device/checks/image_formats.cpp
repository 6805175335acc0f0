#include <array>

#include "core/device/checks/checks.h"
#include "core/device/checks/format_scenario.h"

namespace clscope::checks {
namespace {

/// Empty unless the outcome is a wrong one.
Strings wrongChannels(const Scenario& work, const Outcome& outcome) {
    const bool depth = work.object("image")->format.order == "CL_DEPTH";
    Strings channels;
    for (std::size_t i = 0; outcome.isWrong() && i < outcome.actual->count(); ++i) {
        if (!work.all<Expect>().front()->accepts(*outcome.actual, i))
            appendOnce(channels,
                       std::string(depth ? "depth" : std::array{"red", "green", "blue", "alpha"}.at(i % 4)));
    }
    return channels;
}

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
        const auto work = formatScenario(device, format);
        if (!work) {
            probe.result().cases.push_back(
                {.name = name, .verdict = Verdict::Skipped, .detail = work.error()});
            continue;
        }
        Outcome outcome = probe.attempt(*work, name);
        const std::string channels = listed(wrongChannels(*work, outcome));
        std::string way = outcome.what;
        if (!channels.empty()) {
            const Mismatch& first = outcome.mismatches.front();
            outcome.what = formatText("wrong {}: reads {} where it should read {}", channels, first.actual,
                                      first.expected);
            way = formatText("{} {}", channels, isReal(outcome.actual->element));
        }
        probe.addCase(name, outcome).brief = channels;
        ++tried;
        wrong += isFault(probe.result().cases.back().verdict) ? 1 : 0;
        if (outcome || includes(waysFailed, way)) continue;
        waysFailed.push_back(way);
        probe.fail(*work, outcome, name);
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

constexpr catalog::CheckInfo imageFormatsInfo{
    .id = "image.formats",
    .place = 90,
    .label = "Image formats",
    .ability = "write and read back every image format that it lists",
    .method =
        "Writes each listed 2D read-write format in one kernel and reads it back in another, comparing each "
        "channel, and the values given for absent channels.",
    .citation =
        "OpenCL API specification, Querying List of Supported Image Formats. OpenCL C specification, "
        "Built-in Image Read Functions; Conversion Rules",
    .overFormats = true};
const Search runImageFormats(imageFormatsInfo, imageFormats);

}  // namespace
}  // namespace clscope::checks
