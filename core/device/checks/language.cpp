#include "core/device/checks/checks.h"
#include "resources/embedded.h"

namespace clscope::checks {

void languageVersion(Probe& probe, Version version) {
    const Device& device = probe.device();
    const bool listed = device.has("CL_DEVICE_OPENCL_C_ALL_VERSIONS");
    probe.claim(claims::language(device, version),
                formatText("OpenCL C {} in {}", toText(version),
                           listed ? "CL_DEVICE_OPENCL_C_ALL_VERSIONS" : "CL_DEVICE_OPENCL_C_VERSION"));
    Experiment experiment = singleLaunch(kernels::language, "language",
                                         {scalar("n", 240), output("out", Element::UInt, {4})}, {1});
    experiment.options = formatText("-cl-std=CL{} -DWANTED={}", toText(version), targetMacro(version));
    probe.expect(experiment);
    probe.succeed(formatText("A kernel builds with -cl-std=CL{} and runs.", toText(version)));
}

void languageCpp(Probe& probe) {
    probe.claim(claims::cpp(probe.device()), "cl_ext_cxx_for_opencl");
    Experiment experiment = singleLaunch(kernels::cpp_template, "language",
                                         {scalar("n", 14), output("out", Element::UInt, {42})}, {1});
    experiment.options = "-cl-std=CLC++";
    probe.expect(experiment);
    probe.succeed("A kernel with a class template builds with -cl-std=CLC++ and runs.");
}

}  // namespace clscope::checks
