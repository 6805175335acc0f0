#include "core/device/checks/format_scenario.h"

#include <array>
#include <cmath>

#include "core/catalog/claims.h"
#include "core/scenario/compose.h"
#include "resources/embedded.h"

namespace clscope::checks {
namespace {

using namespace scenario;

constexpr std::uint64_t imageSide = 2;
constexpr std::size_t pixelChannels = 4;
constexpr std::size_t valueCount = imageSide * imageSide * pixelChannels;

struct ChannelType {
    Element element = Element::Float;
    /// The largest magnitude that is written.
    double largest = 1;
    bool isSigned = false;
    /// The steps from 0 to 1 in the coarsest colour channel; zero for types that hold our values exactly.
    double steps = 0;
    /// The same for alpha, where it differs.
    double alphaSteps = 0;
};

const Dictionary<ChannelType>& channelTypes() {
    static const Dictionary<ChannelType> types{
        {"CL_FLOAT", {.isSigned = true}},
        {"CL_HALF_FLOAT", {.isSigned = true}},
        {"CL_UNORM_INT8", {.steps = 255}},
        {"CL_UNORM_INT16", {.steps = 65535}},
        {"CL_SNORM_INT8", {.isSigned = true, .steps = 127}},
        {"CL_SNORM_INT16", {.isSigned = true, .steps = 32767}},
        {"CL_UNORM_SHORT_565", {.steps = 31}},
        {"CL_UNORM_SHORT_555", {.steps = 31}},
        {"CL_UNORM_INT_101010", {.steps = 1023}},
        {"CL_UNORM_INT_101010_2", {.steps = 1023, .alphaSteps = 3}},
        {"CL_SIGNED_INT8", {Element::Int, 127, true}},
        {"CL_SIGNED_INT16", {Element::Int, 32767, true}},
        {"CL_SIGNED_INT32", {Element::Int, 2147483647, true}},
        {"CL_UNSIGNED_INT8", {Element::UInt, 255}},
        {"CL_UNSIGNED_INT16", {Element::UInt, 65535}},
        {"CL_UNSIGNED_INT32", {Element::UInt, 4294967295}},
    };
    return types;
}

/// What a read gives in red, green, blue and alpha: the written channel of that number, or Z for 0 and U
/// for 1.
const Dictionary<std::string_view>& channelSources() {
    static const Dictionary<std::string_view> orders{
        {"CL_R", "0ZZU"},         {"CL_Rx", "0ZZU"},        {"CL_A", "ZZZ3"},    {"CL_RG", "01ZU"},
        {"CL_RGx", "01ZU"},       {"CL_RA", "0ZZ3"},        {"CL_RGB", "012U"},  {"CL_RGBx", "012U"},
        {"CL_RGBA", "0123"},      {"CL_BGRA", "0123"},      {"CL_ARGB", "0123"}, {"CL_ABGR", "0123"},
        {"CL_INTENSITY", "0000"}, {"CL_LUMINANCE", "000U"}, {"CL_sRGB", "012U"}, {"CL_sRGBx", "012U"},
        {"CL_sRGBA", "0123"},     {"CL_sBGRA", "0123"},     {"CL_DEPTH", "0"}};
    return orders;
}

/// Sixteenths, which a half holds exactly, and different in each channel of a pixel.
double writtenValue(const ChannelType& type, std::uint32_t index) {
    constexpr std::array<double, valueCount> sixteenths{8,  4, 12, 2, 1, 15, 6,  10,
                                                        14, 3, 9,  5, 7, 11, 13, 16};
    const double value =
        sixteenths.at(index) / 16 * type.largest * (type.isSigned && index % 3 == 1 ? -1 : 1);
    return type.element == Element::Float ? value : std::trunc(value);
}

/// A write may be off by 0.6 of a step, and a read by a few ULPs.
double tolerance(const ChannelType& type, std::size_t channel) {
    const double steps = channel == 3 && type.alphaSteps > 0 ? type.alphaSteps : type.steps;
    return steps > 0 ? (0.6 / steps) + 1e-6 : 0;
}

std::string sourceFor(const ChannelType& type, bool depth) {
    std::string suffix = type.element == Element::Int ? "i" : "f";
    if (type.element == Element::UInt) suffix = "ui";
    return formatText(
        "#define IMAGE {0}\n#define PIXEL {1}{2}\n#define WRITE write_image{3}\n#define READ "
        "read_image{3}\n{4}",
        depth ? "image2d_depth_t" : "image2d_t", nameOf(type.element), depth ? "" : "4", suffix,
        kernels::image_formats);
}

/// Without cl_khr_srgb_image_writes only the host may fill an sRGB image, so only the read is tried.
void fillFromHost(Create& image, Argument& out) {
    const auto stored = [](std::uint32_t index) { return 20 + (index * 15); };
    image.type = {Element::UChar};
    image.data = dataOf(tabulate(valueCount, stored), Element::UChar);
    const auto read = [&](std::uint32_t index, double error) {
        const bool swapped = image.format.order == "CL_sBGRA" && index % 2 == 0;
        const double level = (stored(swapped ? index ^ 2U : index) + error) / 255;
        if (index % pixelChannels == 3) return level;
        return level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4);
    };
    out = output("out", Element::Float, tabulate(valueCount, [&](auto i) { return read(i, -0.6); }),
                 tabulate(valueCount, [&](auto i) { return read(i, 0.6); }));
}

}  // namespace

Result<Scenario> formatScenario(const Device& device, const ImageFormat& format) {
    const auto knownType = channelTypes().find(format.type);
    const auto knownOrder = channelSources().find(format.order);
    if (knownType == channelTypes().end() || knownOrder == channelSources().end())
        return failure("an extension's format, not tried");
    const ChannelType& type = knownType->second;
    const std::string_view sources = knownOrder->second;
    const bool depth = sources.size() == 1;
    const bool srgb = format.order.starts_with("CL_s");
    const bool modern = claims::language(device, {2, 0});
    if (depth && !modern && !claims::extension(device, "cl_khr_depth_images"))
        return failure("kernels here have no depth image type");

    const std::size_t count = imageSide * imageSide * sources.size();
    const auto written = [&](std::uint32_t index) {
        // Which channel an intensity or a luminance is taken from on writing is not specified.
        return writtenValue(type, sources.starts_with("00") ? index / 4 * 4 : index);
    };
    const auto bound = [&](std::uint32_t index, double direction) {
        const auto channel = static_cast<std::uint32_t>(index % sources.size());
        const char source = sources[channel];
        if (source == 'Z' || source == 'U') return source == 'U' ? 1.0 : 0.0;
        // A step of sRGB is up to 2.4 linear steps wide, and the write and the read may each be off.
        const double widening = srgb && channel < 3 ? 5 : 1;
        return written(index - channel + static_cast<std::uint32_t>(source - '0')) +
               (direction * widening * tolerance(type, channel));
    };
    Build program{.source = sourceFor(type, depth), .options = depth && modern ? "-cl-std=CL2.0" : ""};
    if (depth && !modern) program.source.insert(0, "#pragma OPENCL EXTENSION cl_khr_depth_images : enable\n");
    Create image{.name = "image",
                 .storage = Storage::Image,
                 .format = format,
                 .extent = {imageSide, imageSide},
                 .access = "CL_MEM_READ_WRITE"};
    Argument out = output("out", type.element, tabulate(count, [&](auto i) { return bound(i, -1); }),
                          tabulate(count, [&](auto i) { return bound(i, 1); }));
    std::vector<Launch> launches{
        {.kernel = "write_pixels", .arguments = {"in", "image"}, .global = image.extent},
        {.kernel = "read_pixels", .arguments = {"image", "out"}, .global = image.extent}};
    if (srgb && !claims::extension(device, "cl_khr_srgb_image_writes")) {
        if (sources != "0123" || format.type != "CL_UNORM_INT8")
            return failure("writing it needs cl_khr_srgb_image_writes");
        fillFromHost(image, out);
        launches.erase(launches.begin());
    }
    return compose(program, {input("in", type.element, tabulate(count, written)), {image}, out}, launches);
}

}  // namespace clscope::checks
