#include "core/device/checks/checks.h"
#include "resources/embedded.h"

namespace clscope::checks {

void subGroupReduce(Probe& probe) {
    constexpr std::size_t items = 64;
    const Device& device = probe.device();
    Experiment experiment = singleLaunch(kernels::sub_group_reduce, "reduce",
                                         {output("out", Element::Int, Values(items, 1))}, {items});
    // Intel's extension works in OpenCL C 1.2; the others need a newer language.
    const bool standard =
        claims::extension(device, "cl_khr_subgroups") || claims::feature(device, "__opencl_c_subgroups");
    const bool intelOnly = !standard && claims::extension(device, "cl_intel_subgroups");
    if (!intelOnly) experiment.options = probe.modernLanguage();
    probe.claim(claims::subGroups(device),
                intelOnly ? "cl_intel_subgroups" : "cl_khr_subgroups or __opencl_c_subgroups");
    probe.expect(experiment);
    probe.succeed("sub_group_reduce_add gives every work-item its sub-group's sum.");
}

}  // namespace clscope::checks
