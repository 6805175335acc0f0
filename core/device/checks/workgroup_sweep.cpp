#include <bit>
#include <numeric>

#include "core/base/units.h"
#include "core/device/checks/checks.h"
#include "resources/embedded.h"

namespace clscope::checks {
namespace {

std::uint64_t itemsIn(const Numbers& shape) {
    return std::accumulate(shape.begin(), shape.end(), std::uint64_t{1}, std::multiplies<>());
}

std::string shapeName(const Numbers& shape) {
    Strings sizes;
    for (const auto size : shape) sizes.push_back(formatText("{}", size));
    return join(sizes, "×");
}

Scenario groupSum(const Numbers& shape) {
    constexpr std::uint64_t groups = 3;
    const auto sum = [&](std::uint32_t group) {
        std::uint32_t total = 0;
        for (std::uint32_t item = 0; item < itemsIn(shape); ++item) total += (item * item) + group + 1000;
        return total;
    };
    Numbers global = shape;
    global[0] *= groups;
    return compose({.source = std::string(kernels::group_sum)},
                   {{{.name = "partial", .storage = Storage::Local, .items = itemsIn(shape)}},
                    output("sums", Element::UInt, tabulate(groups, sum))},
                   {{.kernel = "group_sum", .global = global, .local = shape}});
}

/// The shapes that the device's own limits allow, smallest first.
std::vector<Numbers> shapesToTry(const Device& device, std::uint64_t deviceLimit, std::uint64_t kernelLimit) {
    // Half of local memory is left to the compiler, which may keep things of its own there.
    const std::uint64_t fitting =
        device.number("CL_DEVICE_LOCAL_MEM_SIZE").value_or(kibi) / 2 / sizeof(std::uint32_t);
    const std::uint64_t most = std::min({deviceLimit, fitting, 64 * kibi});
    const std::uint64_t owed = std::min(most, kernelLimit);
    std::vector<Numbers> shapes{{3},    {7},    {100},  {owed - 1}, {owed},
                                {most}, {4, 4}, {5, 3}, {2, 3, 4},  {1, owed}};
    for (std::uint64_t size = 2; size <= most; size *= 2) shapes.push_back({size});
    const std::uint64_t side = std::uint64_t{1}
                               << (std::bit_width(std::max<std::uint64_t>(owed, 1)) - 1U) / 2;
    shapes.push_back({side, side});

    const Numbers perDimension = device.numbers("CL_DEVICE_MAX_WORK_ITEM_SIZES");
    std::erase_if(shapes, [&](const Numbers& shape) {
        return itemsIn(shape) < 2 || itemsIn(shape) > most || shape.size() > perDimension.size() ||
               !std::equal(shape.begin(), shape.end(), perDimension.begin(), std::less_equal<>());
    });
    std::ranges::sort(shapes, {},
                      [](const Numbers& shape) { return std::tuple(itemsIn(shape), shape.size(), shape); });
    shapes.erase(std::ranges::unique(shapes).begin(), shapes.end());
    return shapes;
}

void workGroupSweep(Probe& probe) {
    const auto stated = probe.device().number("CL_DEVICE_MAX_WORK_GROUP_SIZE");
    probe.claim(true, stated ? "work-groups of up to " + counted(*stated, "item")
                             : "the work-group size given for each kernel");
    auto& measured = probe.result().measured;
    if (stated) measured["claimed"] = static_cast<double>(*stated);
    measured["largest_working"] = 0;

    const Outcome single = probe.expect(groupSum({1}), "1");
    probe.addCase("1", single);
    if (!single) return;
    const std::uint64_t kernelLimit = probe.groupLimit(groupSum({1}).program(), "group_sum");
    measured["kernel_limit"] = static_cast<double>(kernelLimit);

    const auto reached = [&](std::uint64_t items) {
        measured["largest_working"] = static_cast<double>(items);
        probe.succeed(formatText("Right up to groups of {}. The driver promises this kernel {}.",
                                 formatCount(items), formatCount(kernelLimit)));
    };
    reached(1);
    std::vector<Cause> waysFailed;
    for (const Numbers& shape : shapesToTry(probe.device(), stated.value_or(kernelLimit), kernelLimit)) {
        const bool owed = itemsIn(shape) <= kernelLimit;
        const Scenario work = groupSum(shape);
        const Outcome outcome = probe.attempt(work, shapeName(shape), owed);
        probe.addCase(shapeName(shape), outcome, owed ? "" : "above the kernel's limit", owed);
        if (outcome) reached(itemsIn(shape));
        if (outcome || !owed || includes(waysFailed, *outcome.cause)) continue;
        waysFailed.push_back(*outcome.cause);
        probe.fail(work, outcome, "groups of " + shapeName(shape));
    }
}

constexpr catalog::CheckInfo workGroupSweepInfo{
    .id = "workgroup.sweep",
    .place = 50,
    .label = "Work-group sizes",
    .ability = "run the work-group sizes that it promises",
    .method =
        "Runs a reduction in local memory at the powers of two, the limits, odd sizes and 2D and 3D shapes. "
        "Only sizes within the kernel's own limit are judged.",
    .citation = "OpenCL API specification, Executing Kernels; CL_KERNEL_WORK_GROUP_SIZE",
    .vouchesFor = "work_group"};
const Search runWorkGroupSweep(workGroupSweepInfo, workGroupSweep);

}  // namespace
}  // namespace clscope::checks
