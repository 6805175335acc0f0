#include "core/device/checks/checks.h"
#include "core/device/opencl/api.h"

namespace clscope::checks {

void sharedVirtualMemory(Probe& probe) {
    probe.claim(claims::svm(probe.device()), "CL_DEVICE_SVM_COARSE_GRAIN_BUFFER");
    if (!probe.claimed() || probe.version() < Version{2, 0}) {
        probe.decide(Verdict::Unsupported, "Not claimed, so its functions were not called.");
        return;
    }
    if (!opencl::api().clSVMAlloc) {
        probe.decide(Verdict::Skipped, "The library through which the device is reached has no clSVMAlloc.");
        return;
    }
    Experiment experiment = firstRun();
    for (Argument& argument : experiment.arguments) argument.storage = Storage::Shared;
    probe.expect(experiment);
    probe.succeed("The host and a kernel see each other's writes through the same pointers.");
}

}  // namespace clscope::checks
