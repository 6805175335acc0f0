#include "core/device/checks/checks.h"
#include "resources/embedded.h"

namespace clscope::checks {

void fp32Denormals(Probe& probe) {
    constexpr double smallestNormal = 0x00800000;
    constexpr double denormal = 0x00001234;
    constexpr double quarter = 0x3E800000;
    constexpr std::string_view config = "CL_DEVICE_SINGLE_FP_CONFIG";
    const Device& device = probe.device();
    probe.claim(device.has(config) ? std::optional(device.lists(config, "CL_FP_DENORM")) : std::nullopt,
                "CL_FP_DENORM");
    probe.expect(singleLaunch(
        kernels::denormals, "denormals",
        {input("in", Element::UInt, {smallestNormal, denormal, quarter}),
         output("out", Element::UInt, {smallestNormal / 4, denormal * 2, smallestNormal + denormal})},
        {1}));
    probe.succeed("Denormal operands and results are kept.");
}

}  // namespace clscope::checks
