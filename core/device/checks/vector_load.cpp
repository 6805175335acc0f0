#include "core/device/checks/checks.h"
#include "resources/embedded.h"

namespace clscope::checks {

void vectorLoad(Probe& probe) {
    constexpr std::size_t vectors = 8;
    probe.required();
    probe.expect(singleLaunch(
        kernels::vector_load, "vector_load",
        {input("in", Element::Float, tabulate((vectors * 4) + 1, [](auto i) { return i; })),
         output("out", Element::Float, tabulate(vectors * 4, [](auto i) { return (i ^ 3U) + 1; }))},
        {vectors}));
    probe.succeed("vload4 and vstore4 move every element to the right place.");
}

}  // namespace clscope::checks
