#include "core/device/checks/checks.h"
#include "core/device/checks/spirv_module.h"
#include "core/scenario/tasks.h"

namespace clscope::checks {
namespace {

void languageSpirv(Probe& probe) {
    const Device& device = probe.device();
    const std::vector<Version> claimed = claims::spirvVersions(device);
    if (claimed.empty()) {
        probe.claim(false, "SPIR-V in CL_DEVICE_IL_VERSION");
        probe.decide(Verdict::Unsupported, "Not claimed, so no module was offered.");
        return;
    }
    probe.claim(true, device.text("CL_DEVICE_IL_VERSION"));
    const unsigned bits = device.number("CL_DEVICE_ADDRESS_BITS") == 32 ? 32 : 64;

    // The claimed versions go first, so that a crash on another one costs nothing.
    std::vector<Version> versions = claimed;
    for (unsigned minor = 0; minor <= 6; ++minor) appendOnce(versions, Version{1, minor});
    Strings loading;
    for (const Version version : versions) {
        const std::string name = "SPIR-V " + toText(version);
        const bool owed = includes(claimed, version);
        Scenario work = basicScenario();
        work.program().module = firstRunModule(version, bits);
        const Outcome outcome = probe.attempt(work, name, owed);
        probe.addCase(name, outcome, "", owed);
        if (!outcome && owed && probe.result().failures.empty()) probe.fail(work, outcome, name);
        if (!outcome) continue;

        loading.push_back(toText(version));
        probe.succeed(formatText("A module runs as SPIR-V {}.", listed(loading)));
        // The oldest version is the one that every release of the translator can write.
        if (loading.size() > 1) continue;
        probe.result().commands = {
            formatText("clang -c -cl-std=clc++ -target {} -O3 -emit-llvm -o kernel.bc kernel.clcpp",
                       bits == 64 ? "spir64" : "spir"),
            formatText("llvm-spirv --spirv-max-version={} kernel.bc -o kernel.spv", toText(version))};
    }
}

constexpr catalog::CheckInfo languageSpirvInfo{
    .id = "language.spirv",
    .place = 270,
    .label = "SPIR-V",
    .ability = "run a SPIR-V module",
    .method =
        "Loads and runs one small module as each SPIR-V version from 1.0 to 1.6. Only the versions claimed "
        "are judged.",
    .citation = "OpenCL API specification, Creating Program Objects; CL_DEVICE_IL_VERSION",
    .vouchesFor = "spirv"};
const Search runLanguageSpirv(languageSpirvInfo, languageSpirv);

}  // namespace
}  // namespace clscope::checks
