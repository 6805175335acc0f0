#include "core/device/checks/checks.h"
#include "resources/embedded.h"

namespace clscope::checks {

void fp16Arithmetic(Probe& probe) {
    probe.claim(claims::fp16(probe.device()), "cl_khr_fp16");
    probe.expect(singleLaunch(
        kernels::fp16_arithmetic, "arithmetic",
        {input("in", Element::Float, {1.5, 2.25, -0.125}), output("out", Element::Float, {3.25, 1.78125, 2})},
        {1}));
    probe.succeed("Multiply-adds on half give exact results.");
}

}  // namespace clscope::checks
