#include "core/base/units.h"
#include "core/device/checks/checks.h"
#include "core/os/host.h"
#include "resources/embedded.h"

namespace clscope::checks {
namespace {

constexpr int invalidBufferSize = -61;

Scenario touchEnds(std::uint64_t bytes) {
    const std::uint64_t words = bytes / 4;
    return compose({.source = std::string(kernels::buffer_ends)},
                   {{{.name = "big", .items = words}},
                    scalar("high", static_cast<std::uint32_t>((words - 1) >> 16U)),
                    scalar("low", static_cast<std::uint32_t>((words - 1) & 0xFFFFU)),
                    output("ends", Element::UInt, {1111, 2222})},
                   {{.kernel = "write_ends", .arguments = {"big", "high", "low"}, .global = {1}},
                    {.kernel = "read_ends", .global = {1}}});
}

/// Known only where the device takes the host's memory, or says how much it has free.
std::optional<std::uint64_t> freeMemory(const Device& device) {
    if (claims::usesHostMemory(device)) return os::availableMemory();
    const Numbers kibibytes = device.numbers("CL_DEVICE_GLOBAL_FREE_MEMORY_AMD");
    return kibibytes.empty() ? std::nullopt : std::optional(kibibytes[0] * kibi);
}

void maxAlloc(Probe& probe) {
    const Device& device = probe.device();
    const std::uint64_t claimed = device.number("CL_DEVICE_MAX_MEM_ALLOC_SIZE").value_or(0);
    if (claimed < kibi) {
        probe.decide(Verdict::Skipped, "The device states no usable CL_DEVICE_MAX_MEM_ALLOC_SIZE.");
        return;
    }
    probe.claim(true, "buffers of up to " + formatBytes(claimed));
    auto& measured = probe.result().measured;
    measured = {{"claimed", static_cast<double>(claimed)}, {"largest_working", 0}};
    if (!probe.expect(touchEnds(kibi), formatBytes(kibi))) return;

    // A driver may commit every page, so at most half of the free memory is asked for.
    const auto free = freeMemory(device);
    const std::uint64_t safe = claims::usesHostMemory(device) ? free.value_or(gibi) / 2 : claimed;
    std::uint64_t size = std::min(claimed, safe);
    std::optional<std::pair<std::uint64_t, Outcome>> smallestRefused;
    for (; size > kibi; size /= 2) {
        const Outcome outcome = probe.attempt(touchEnds(size), formatBytes(size));
        probe.addCase(formatBytes(size), outcome);
        if (outcome) break;
        smallestRefused = {size, outcome};
    }
    size = std::max(size, kibi);
    measured["largest_working"] = static_cast<double>(size);
    probe.succeed(formatText("A buffer of {} holds what is written at both ends.", formatBytes(size)));
    if (size == claimed) return;
    if (!smallestRefused) {
        probe.decide(Verdict::Skipped,
                     formatText("Works at {}. More was not tried, to stay within the memory that is free.",
                                formatBytes(size)));
        return;
    }

    auto& [refused, outcome] = *smallestRefused;
    const bool legal = !outcome.isWrong() && outcome.cause->code != invalidBufferSize;
    const bool farBelow = free && refused <= *free / 8 && refused <= claimed / 2 &&
                          refused <= os::availableMemory().value_or(refused);
    if (legal && (!farBelow || probe.attempt(touchEnds(refused), formatBytes(refused)))) {
        for (CheckCase& part : probe.result().cases)
            part.verdict = isFault(part.verdict) ? Verdict::Skipped : part.verdict;
        probe.result().cause = outcome.cause;
        probe.decide(Verdict::Skipped,
                     formatText("Works at {}. At {}, {}, which is allowed when memory is busy.",
                                formatBytes(size), formatBytes(refused), outcome.what));
        return;
    }
    if (legal) {
        outcome.cause->memoryToSpare = true;
        outcome.what += formatText(", twice, with {} free", formatBytes(free.value_or(0)));
    }
    probe.fail(touchEnds(refused), outcome, formatBytes(refused));
}

constexpr catalog::CheckInfo maxAllocInfo{
    .id = "memory.max_alloc",
    .place = 190,
    .label = "Largest buffer",
    .ability = "allocate a buffer far below its stated limit",
    .method =
        "Creates the largest buffer claimed, or as much as free memory allows, and writes and reads both of "
        "its ends.",
    .citation = "OpenCL API specification, Creating Buffer Objects; CL_DEVICE_MAX_MEM_ALLOC_SIZE",
    .vouchesFor = "buffer"};
const Search runMaxAlloc(maxAllocInfo, maxAlloc);

}  // namespace
}  // namespace clscope::checks
