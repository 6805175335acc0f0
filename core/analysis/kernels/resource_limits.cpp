// Kernels that ask for more than the device has, so that no launch of them can succeed.

#include "core/analysis/kernels/build_inquiry.h"
#include "core/base/units.h"

namespace clscope::analysis {
namespace {

constexpr std::uint64_t gaugeBytes = 4096;
constexpr const char* gaugeKernel =
    "__kernel void gauge(__global int* x) { __local int tile[1024]; tile[x[get_global_id(0)]] = x[1]; "
    "barrier(CLK_LOCAL_MEM_FENCE); x[0] = tile[x[2]]; }";

/// Exact, where rounding would make the two look alike.
std::string bothSizes(std::uint64_t needed, std::string_view of, std::uint64_t available) {
    const auto size = [&](std::uint64_t bytes) {
        return formatBytes(needed) == formatBytes(available) ? formatCount(bytes) + " bytes"
                                                             : formatBytes(bytes);
    };
    return formatText("needs {} of {}, and this device has {}.", size(needed), of, size(available));
}

void addForKernel(BuildInquiry& inquiry, const std::string& kernel, Diagnosis diagnosis) {
    diagnosis.summary =
        (kernel.empty() ? "The program " : formatText("The kernel {} ", kernel)) + diagnosis.summary;
    diagnosis.blame = Blame::Device;
    diagnosis.kernel = kernel;
    if (const OutlinedFunction* function = inquiry.outline.function(kernel))
        inquiry.addAt(function->name, std::move(diagnosis));
    else
        inquiry.add(std::move(diagnosis));
}

Diagnosis tooMuchLocal(std::uint64_t needed, std::uint64_t available) {
    return {.id = "local_memory_exceeded",
            .summary = bothSizes(needed, "local memory", available),
            .fix = "Make its local arrays smaller, or keep them in global memory."};
}

std::uint64_t declaredLocalBytes(const BuildInquiry& inquiry, std::string_view kernel) {
    const OutlinedFunction* function = inquiry.outline.function(kernel);
    return function && inquiry.unit.certain ? inquiry.outline.localBytes(*function) : 0;
}

/// Clover says 0 for every kernel, and Rusticl twice the size. So before a figure counts, the driver is asked
/// about a kernel whose size is known.
std::uint64_t trueLocalBytes(const BuildInquiry& inquiry, const KernelResources& kernel,
                             std::uint64_t limit) {
    const std::uint64_t said = kernel.localBytes.value_or(0);
    const std::uint64_t declared = declaredLocalBytes(inquiry, kernel.name);
    if (std::max(said, declared) <= limit) return said;
    const auto gauge = inquiry.rebuilt({gaugeKernel, ""});
    if (!gauge || gauge->kernels.empty()) return std::min(said, declared);
    const std::uint64_t reading = gauge->kernels.front().localBytes.value_or(0);
    if (reading < gaugeBytes) return declared;
    return (said - std::min(said, reading % gaugeBytes)) / (reading / gaugeBytes);
}

/// The kernel's own CL_KERNEL_WORK_GROUP_SIZE is no bound: Rusticl and NVIDIA run groups far above it.
void checkRequiredGroup(BuildInquiry& inquiry, const KernelResources& kernel) {
    const Device& device = inquiry.facts.device;
    const auto textOf = [](const Numbers& sizes) {
        Strings parts;
        for (const std::uint64_t size : sizes) parts.push_back(formatText("{}", size));
        return join(parts, "×");
    };
    const Numbers& required = kernel.requiredGroup;
    const Numbers sides = device.numbers("CL_DEVICE_MAX_WORK_ITEM_SIZES");
    const auto most = device.number("CL_DEVICE_MAX_WORK_GROUP_SIZE");
    if (required.empty() || !most) return;
    double items = 1;
    bool sideTooLong = false;
    for (std::size_t i = 0; i < required.size(); ++i) {
        items *= static_cast<double>(required[i]);
        sideTooLong = sideTooLong || (i < sides.size() && required[i] > sides[i]);
    }
    const bool tooMany = items > static_cast<double>(*most);
    if (!tooMany && !sideTooLong) return;
    addForKernel(
        inquiry, kernel.name,
        {.id = "work_group_exceeded",
         .summary = tooMany
                        ? formatText("requires groups of {:.0f} work-items ({}), and this device allows {}.",
                                     items, textOf(required), *most)
                        : formatText("requires groups of {}, and this device allows at most {}.",
                                     textOf(required), textOf(sides)),
         .fix = "Make its reqd_work_group_size smaller."});
}

Diagnosis aboutOverflow(const catalog::Overflow& overflow) {
    if (overflow.memory == catalog::Overflow::Of::Local)
        return tooMuchLocal(overflow.needed, overflow.available);
    const bool constant = overflow.memory == catalog::Overflow::Of::Constant;
    return {
        .id = constant ? "constant_memory_exceeded" : "arguments_exceeded",
        .summary = bothSizes(overflow.needed, constant ? "constant memory" : "arguments", overflow.available),
        .fix = "Pass the data in a global buffer."};
}

}  // namespace

bool findExceededLimits(BuildInquiry& inquiry) {
    const BuildAttempt& attempt = inquiry.facts.attempt;
    const std::size_t before = inquiry.result.diagnoses.size();
    const auto limit = inquiry.facts.device.number("CL_DEVICE_LOCAL_MEM_SIZE");
    for (const KernelResources& kernel : attempt.kernels) {
        if (const auto needed = limit ? trueLocalBytes(inquiry, kernel, *limit) : 0; limit && needed > *limit)
            addForKernel(inquiry, kernel.name, tooMuchLocal(needed, *limit));
        checkRequiredGroup(inquiry, kernel);
    }
    if (attempt.end == BuildEnd::Built) return inquiry.result.diagnoses.size() > before;
    // A GPU's back end refuses the whole program.
    if (const auto overflow = catalog::overflowIn(attempt.log)) {
        addForKernel(inquiry, "", aboutOverflow(*overflow));
        return true;
    }
    for (const OutlinedFunction& function : inquiry.outline.functions) {
        if (!limit || !inquiry.errors.empty() || !function.isKernel()) continue;
        if (const auto needed = declaredLocalBytes(inquiry, function.name.text); needed > *limit)
            addForKernel(inquiry, std::string(function.name.text), tooMuchLocal(needed, *limit));
    }
    return inquiry.result.diagnoses.size() > before;
}

}  // namespace clscope::analysis
