#include "core/device/checks/checks.h"
#include "resources/embedded.h"

namespace clscope::checks {

void fp64Arithmetic(Probe& probe) {
    constexpr double tiny = 0x1p-40;  // Lost if the sum is done in float.
    constexpr double wide = 1 + 0x1p-20;
    constexpr double huge = 0x1p100;  // Its square overflows a float.
    probe.claim(claims::fp64(probe.device()), "cl_khr_fp64");
    probe.expect(
        singleLaunch(kernels::fp64_arithmetic, "arithmetic",
                     {input("in", Element::Double, {1, tiny, wide, huge}),
                      output("out", Element::Double, {1 + tiny, 1 - tiny, wide * wide, huge * huge})},
                     {1}));
    probe.succeed("Sums and products keep the precision and the range of a double.");
}

}  // namespace clscope::checks
