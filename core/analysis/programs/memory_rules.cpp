#include "core/analysis/programs/rules.h"
#include "core/analysis/programs/transfers.h"
#include "core/base/units.h"

namespace clscope::programs {
namespace {

constexpr std::uint64_t image2dType = 0x10F1;
constexpr std::uint64_t image3dType = 0x10F2;

Explanation bytesOutside(const CallMade& call, const Object& buffer, Word offset, Word size) {
    const std::uint64_t held = buffer.number(Fact::Size);
    if (held == 0 || (offset <= held && size <= held - offset)) return std::nullopt;
    return Finding{
        .id = "call.out_of_range",
        .summary = formatText("{} was asked for {} bytes at offset {}, but the buffer holds {}.", call.name(),
                              formatCount(size), formatCount(offset), formatCount(held)),
        .fix = formatText("Offsets and sizes are in bytes. From this offset there is room for {}. Check "
                          "that the buffer was made with the count times the size of an element.",
                          formatCount(held - std::min(offset, held)))};
}

Explanation boxOutside(const CallMade& call, const Object& memory, const Transfer::Reach& reach) {
    const Numbers origin = call.sizes(reach.start);
    const Numbers region = call.sizes(reach.extent);
    if (origin.size() != 3 || region.size() != 3) return std::nullopt;
    if (includes(region, 0U))
        return Finding{.id = "call.out_of_range",
                       .summary = formatText("{} was given the region {}.", call.name(), shapeText(region)),
                       .fix = "No side of a region may be 0. The depth of a 2D region is 1."};
    if (reach.pitches != 0) {
        const Word row = call.arguments.at(reach.pitches) > 0 ? call.arguments.at(reach.pitches) : region[0];
        const Word slice = call.arguments.at(reach.pitches + 1U) > 0 ? call.arguments.at(reach.pitches + 1U)
                                                                     : row * region[1];
        return bytesOutside(call, memory, (origin[2] * slice) + (origin[1] * row) + origin[0],
                            ((region[2] - 1) * slice) + ((region[1] - 1) * row) + region[0]);
    }
    if (!includes(std::array{image2dType, image3dType}, memory.number(Fact::Type))) return std::nullopt;
    const Numbers sides{memory.number(Fact::Width), memory.number(Fact::Height),
                        std::max<std::uint64_t>(memory.number(Fact::Depth), 1)};
    for (std::size_t d = 0; d < 3; ++d) {
        if (origin[d] > sides[d] || region[d] > sides[d] - origin[d])
            return Finding{
                .id = "call.out_of_range",
                .summary = formatText("{} was asked for {} pixels at ({}, {}, {}), but the image is {}.",
                                      call.name(), shapeText(region), origin[0], origin[1], origin[2],
                                      shapeText(sides)),
                .fix = "An image's origin and region are in pixels, not bytes, and must lie inside it."};
    }
    return std::nullopt;
}

Explanation subBuffer(const CallMade& call) {
    const Numbers region = call.sizes(3);
    const Object* device = call.device();
    if (region.size() != 2 || !call.objects[0]) return std::nullopt;
    const std::uint64_t alignment = device ? device->number(Fact::Alignment) / 8 : 0;
    if (!failedWith(call, code::misalignedSubBuffer) || alignment == 0)
        return bytesOutside(call, *call.objects[0], region[0], region[1]);
    return Finding{
        .id = "call.misaligned",
        .summary = formatText("A sub-buffer was to start at byte {}, but {} needs a multiple of {}.",
                              formatCount(region[0]), device->name(), formatCount(alignment)),
        .fix =
            "CL_DEVICE_MEM_BASE_ADDR_ALIGN gives the alignment, in bits. Or pass the offset to the kernel."};
}

Explanation bufferSize(const CallMade& call, Word size) {
    if (size == 0 && failedWith(call, code::invalidBufferSize))
        return Finding{.id = "call.failed",
                       .summary = call.name() + " was asked for 0 bytes.",
                       .fix = "A buffer cannot be empty. Skip the work, or pass a null buffer."};
    const Object* roomiest = nullptr;
    for (const ObjectRef& each : call.objects[0] ? call.objects[0]->devices() : std::vector<ObjectRef>()) {
        if (!roomiest || each->number(Fact::LargestBuffer) > roomiest->number(Fact::LargestBuffer))
            roomiest = each.get();
    }
    const std::uint64_t most = roomiest ? roomiest->number(Fact::LargestBuffer) : 0;
    if (most == 0 || size <= most) return std::nullopt;
    return Finding{
        .id = "call.buffer_too_large",
        .summary = formatText("A buffer of {} bytes ({}) was asked for, but {} allows {} ({}) in one.",
                              formatCount(size), formatBytes(size), roomiest->name(), formatCount(most),
                              formatBytes(most)),
        .fix = (size >> 63U) != 0
                   ? "That is a negative number taken as a size. Look for an overflow where it is worked out."
                   : formatText("Split the data into {} or more buffers, each within "
                                "CL_DEVICE_MAX_MEM_ALLOC_SIZE. The device has {} in all.",
                                formatCount(((size - 1) / most) + 1),
                                formatBytes(roomiest->number(Fact::MemoryBytes)))};
}

Explanation imageSize(const CallMade& call) {
    Numbers sides{call.arguments[3], call.arguments[4]};
    if (call.is(Call::clCreateImage)) {
        const Numbers description = call.sizes(3);
        if (description.size() != 3 || static_cast<std::uint32_t>(description[0]) != image2dType)
            return std::nullopt;
        sides = {description[1], description[2]};
    }
    const Object* device = call.device();
    if (!device) return std::nullopt;
    const Numbers most{device->number(Fact::MostWidth), device->number(Fact::MostHeight)};
    if (includes(most, 0U) || (sides[0] <= most[0] && sides[1] <= most[1])) return std::nullopt;
    return Finding{.id = "call.buffer_too_large",
                   .summary = formatText("An image of {} was asked for, but {} allows {}.", shapeText(sides),
                                         device->name(), shapeText(most)),
                   .fix = "Work in tiles within CL_DEVICE_IMAGE2D_MAX_WIDTH and _HEIGHT, or use a buffer."};
}

}  // namespace

Explanation explainMemory(const CallMade& call) {
    if (call.is(Call::clCreateBuffer)) return bufferSize(call, call.arguments[2]);
    if (call.is(Call::clCreateBufferWithProperties)) return bufferSize(call, call.arguments[3]);
    if (call.is(Call::clCreateImage, Call::clCreateImage2D)) return imageSize(call);
    if (call.is(Call::clCreateSubBuffer)) return subBuffer(call);
    for (const Transfer::Reach& reach : transferOf(call.call).reaches) {
        const ObjectRef& memory = call.objects.at(reach.memory);
        if (!memory) continue;
        if (auto found = reach.isBox ? boxOutside(call, *memory, reach)
                                     : bytesOutside(call, *memory, call.arguments.at(reach.start),
                                                    call.arguments.at(reach.extent)))
            return found;
    }
    return std::nullopt;
}

}  // namespace clscope::programs
