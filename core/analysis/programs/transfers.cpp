#include "core/analysis/programs/transfers.h"

namespace clscope::programs {

const Transfer& transferOf(Call call) {
    using enum Movement;
    static const auto table = [] {
        std::array<Transfer, record::callNames.size()> rows;
        const auto row = [&](Call which, Transfer transfer) {
            rows.at(static_cast<std::size_t>(which)) = std::move(transfer);
        };
        row(Call::clEnqueueReadBuffer, {Copy, 2, {{1, 3, 4}}});
        row(Call::clEnqueueWriteBuffer, {Copy, 2, {{1, 3, 4}}});
        row(Call::clEnqueueReadBufferRect, {Copy, 2, {{1, 3, 5, true, 6}}});
        row(Call::clEnqueueWriteBufferRect, {Copy, 2, {{1, 3, 5, true, 6}}});
        row(Call::clEnqueueReadImage, {Copy, 2, {{1, 3, 4, true}}});
        row(Call::clEnqueueWriteImage, {Copy, 2, {{1, 3, 4, true}}});
        row(Call::clEnqueueMapBuffer, {Map, 2, {{1, 4, 5}}});
        row(Call::clEnqueueMapImage, {Map, 2, {{1, 4, 5, true}}});
        row(Call::clEnqueueUnmapMemObject, {Map});
        row(Call::clEnqueueSVMMap, {Map, 1});
        row(Call::clEnqueueSVMUnmap, {Map});
        row(Call::clEnqueueCopyBuffer, {OnDevice, 0, {{1, 3, 5}, {2, 4, 5}}});
        row(Call::clEnqueueCopyBufferRect, {OnDevice, 0, {{1, 3, 5, true, 6}, {2, 4, 5, true, 8}}});
        row(Call::clEnqueueCopyImage, {OnDevice, 0, {{1, 3, 5, true}, {2, 4, 5, true}}});
        row(Call::clEnqueueCopyImageToBuffer, {OnDevice, 0, {{1, 3, 4, true}}});
        row(Call::clEnqueueCopyBufferToImage, {OnDevice, 0, {{2, 4, 5, true}}});
        row(Call::clEnqueueFillBuffer, {OnDevice, 0, {{1, 4, 5}}});
        row(Call::clEnqueueFillImage, {OnDevice, 0, {{1, 3, 4, true}}});
        row(Call::clEnqueueMigrateMemObjects, {OnDevice});
        row(Call::clEnqueueSVMMemcpy, {OnDevice, 1});
        row(Call::clEnqueueSVMMemFill, {OnDevice});
        return rows;
    }();
    return table.at(static_cast<std::size_t>(call));
}

std::uint64_t bytesMovedBy(const CallMade& call) {
    if (call.is(Call::clEnqueueSVMMemcpy, Call::clEnqueueSVMMemFill, Call::clEnqueueSVMMap))
        return call.arguments[4];
    const auto& reaches = transferOf(call.call).reaches;
    if (reaches.empty()) return 0;
    const Transfer::Reach& reach = reaches.front();
    if (!reach.isBox) return call.arguments.at(reach.extent);
    const ObjectRef& memory = call.objects.at(reach.memory);
    return productOf(call.sizes(reach.extent)) *
           (reach.pitches == 0 && memory ? memory->number(Fact::PixelBytes) : 1);
}

}  // namespace clscope::programs
