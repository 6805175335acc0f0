#include <array>

#include "core/device/checks/checks.h"
#include "resources/embedded.h"

namespace clscope::checks {
namespace {

constexpr std::uint32_t width = 16;
constexpr std::uint32_t height = 12;

/// Every level is a whole step, so the 0.6 of a step that a write may be off by cannot change it.
std::uint32_t patternByte(std::uint32_t index) {
    const std::uint32_t x = index / 4 % width;
    const std::uint32_t y = index / 4 / width;
    return std::array{(16 * x) + 5, (20 * y) + 9, 250 - (9 * (x + y)), 255 - (3 * x)}.at(index % 4);
}

/// The image starts as the pattern's inverse.
Experiment drawPattern(std::string_view source, std::string kernel, const Numbers& extent,
                       std::string access) {
    constexpr std::size_t bytes = std::size_t{width} * height * 4;
    Argument image =
        changed("image", Element::UChar, tabulate(bytes, [](auto i) { return 255 - patternByte(i); }),
                tabulate(bytes, patternByte));
    image.storage = Storage::Image;
    image.format = {.order = "CL_RGBA", .type = "CL_UNORM_INT8"};
    image.extent = extent;
    image.access = std::move(access);
    return singleLaunch(source, std::move(kernel), {image}, extent);
}

/// Images cannot be tried where they are not claimed: that takes API calls, not only a kernel.
bool hasImages(Probe& probe) {
    if (claims::images(probe.device()) == true) return true;
    probe.claim(claims::images(probe.device()), "CL_DEVICE_IMAGE_SUPPORT");
    probe.decide(Verdict::Unsupported, "The device does not claim images.");
    return false;
}

void judge(Probe& probe, const Experiment& experiment, const Outcome& outcome) {
    if (!outcome) probe.fail(experiment, outcome);
    if (!outcome.actual.empty()) {
        const Values& expected = experiment.arguments[0].low;
        probe.result().pictures = {.width = width,
                                   .expected = Numbers(expected.begin(), expected.end()),
                                   .actual = Numbers(outcome.actual[0].begin(), outcome.actual[0].end())};
    }
    probe.succeed(formatText("All {} pixels are right in every channel.", width * height));
}

}  // namespace

void imageWrite2d(Probe& probe) {
    if (!hasImages(probe)) return;
    probe.claim(true, "CL_DEVICE_IMAGE_SUPPORT");
    const Experiment experiment =
        drawPattern(kernels::image_write_2d, "write_2d", {width, height}, "CL_MEM_WRITE_ONLY");
    judge(probe, experiment, probe.attempt(experiment));
}

void imageWrite3d(Probe& probe) {
    if (!hasImages(probe)) return;
    const Device& device = probe.device();
    probe.claim(claims::imageWrites3d(device), "cl_khr_3d_image_writes");
    Experiment experiment =
        drawPattern(kernels::image_write_3d, "write_3d", {width, height / 3, 3}, "CL_MEM_WRITE_ONLY");
    if (claims::feature(device, "__opencl_c_3d_image_writes")) experiment.options = probe.modernLanguage();
    judge(probe, experiment, probe.attempt(experiment));
}

void imageReadWrite(Probe& probe) {
    if (!hasImages(probe)) return;
    probe.claim(claims::readWriteImages(probe.device()),
                "read_write images, in OpenCL C 2.0 or as a feature of 3.0");
    Experiment experiment =
        drawPattern(kernels::image_read_write, "invert", {width, height}, "CL_MEM_READ_WRITE");
    experiment.options = probe.modernLanguage();
    judge(probe, experiment, probe.attempt(experiment));
}

}  // namespace clscope::checks
