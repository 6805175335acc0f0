#include "core/device/checks/checks.h"
#include "resources/embedded.h"

namespace clscope::checks {
namespace {

constexpr std::uint64_t updaters = 1024;
constexpr double sumOfItems = updaters * (updaters - 1) / 2.0;

}  // namespace

void atomicsInt32(Probe& probe) {
    Experiment experiment = singleLaunch(
        kernels::atomics_int32, "count",
        {changed("counters", Element::UInt, {0, 0, 0}, {updaters, sumOfItems, updaters - 1})}, {updaters});
    if (claims::language(probe.device(), {1, 1})) {
        probe.claim(true, "32-bit atomics are part of OpenCL C 1.1");
    } else {
        probe.claim(claims::extension(probe.device(), "cl_khr_global_int32_extended_atomics"),
                    "cl_khr_global_int32_extended_atomics");
        experiment.options = "-DOPENCL_1_0";
    }
    probe.expect(experiment);
    probe.succeed("No update of 1,024 work-items is lost.");
}

void atomicsInt64(Probe& probe) {
    constexpr double nearCarry = 0x1p32 - 10;
    probe.claim(claims::int64Atomics(probe.device()), "cl_khr_int64_base_atomics");
    probe.expect(singleLaunch(
        kernels::atomics_int64, "count",
        {changed("counters", Element::ULong, {nearCarry, 0}, {nearCarry + updaters, sumOfItems * 0x1p24})},
        {updaters}));
    probe.succeed("No update of 1,024 work-items is lost, and carries pass bit 32.");
}

}  // namespace clscope::checks
