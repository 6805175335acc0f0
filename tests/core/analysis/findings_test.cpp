#include "core/analysis/findings/findings.h"

#include <filesystem>

#include "core/analysis/devices/versions.h"
#include "core/analysis/devices/visibility.h"
#include "core/host/install/examine.h"
#include "core/host/install/linux/hardware.h"
#include "core/host/install/registrations.h"
#include "core/present/overview.h"
#include "tests/core/support/compare.h"
#include "tests/core/support/made_up.h"
#include "tests/core/support/made_up_machine.h"
#include "tests/core/support/unprivileged.h"

using namespace clscope;
using namespace clscope::test;
using namespace std::string_literals;
namespace fs = std::filesystem;

namespace {

constexpr std::uint64_t nvidia = 0x10DE;
constexpr std::uint64_t amd = 0x1002;
constexpr std::uint64_t intel = 0x8086;

/// A machine with the development files, about which there is nothing to say.
struct Workstation : MadeUpMachine {
    Workstation() {
        write("/usr/include/CL/cl.h",
              "#ifdef CL_VERSION_1_2\n#ifdef CL_VERSION_3_0\n#ifdef CL_VERSION_2_0\n");
        write("/usr/lib/libOpenCL.so", elfBytes());
    }

    void addNvidia(const std::string& moduleVersion, const std::string& libraryVersion) const {
        addGpu("0000:01:00.0", nvidia, moduleVersion.empty() ? "nouveau" : "nvidia");
        write("/usr/lib/libnvidia-opencl.so." + libraryVersion, elfBytes());
        link("/usr/lib/libnvidia-opencl.so.1", "/usr/lib/libnvidia-opencl.so." + libraryVersion);
        if (moduleVersion.empty()) return;
        write("/proc/driver/nvidia/version", "NVRM version: NVIDIA UNIX x86_64 Kernel Module  " +
                                                 moduleVersion +
                                                 "  Sun Jul 27 2025\nGCC version:  gcc version 12.2.0\n");
    }

    /// The report of a run on this machine that found these devices.
    [[nodiscard]] Report report(const std::vector<Device>& devices = {cpuDevice()}) const {
        Report examined = reportWith(devices);
        examined.environment = install::relevantVariables(*this);
        examined.installation = install::examine(*this);
        return examined;
    }
};

Strings said(const Report& report) {
    return headlines(analysis::findings(report));
}

Finding gravest(const Report& report) {
    const auto found = analysis::findings(report);
    return found.empty() ? Finding{} : found.front();
}

Device at(Device device, const std::string& address) {
    device.properties["CL_DEVICE_PCI_BUS_INFO_KHR"] = address;
    return device;
}

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    void aHealthyMachineGetsNoFinding() {
        const Workstation machine;
        machine.addNvidia("580.65.06", "580.65.06");
        machine.write("/dev/nvidia-uvm");
        machine.addGpu("0000:03:00.0", 0x1A03, "ast");  // A server's console, which has no OpenCL.
        machine.write(machine.addGpu("0000:00:1f.3", intel, "snd_hda_intel") + "/class", "0x040300\n");
        Report report = machine.report({gpuDevice()});
        report.trials = {trialSeeingAll(report, TrialKind::Together)};
        QCOMPARE(said(report), Strings{});
    }

    void anUnusedDriverIsOnlyANote() {
        Report report = Workstation().report();
        addDriver(report, "beta", {});
        QCOMPARE(said(report), Strings{"note driver.no_devices"});
    }

    void aGpuWithoutADeviceGetsItsDistributionsPackage() {
        const Workstation machine;
        machine.addGpu("0000:00:02.0", intel, "i915");
        Report report = machine.report();
        QCOMPARE(said(report), Strings{"warning gpu.unserved"});
        VERIFY_CONTAINS(gravest(report).evidence, "8086:2330, on the kernel driver i915");
        VERIFY_CONTAINS(gravest(report).fix, "\nsudo apt install intel-opencl-icd");
        report.host.family = {"rocky", "fedora"};
        QCOMPARE(gravest(report).command, "sudo dnf install intel-compute-runtime"s);
    }

    void ofTwoLikeGpusTheOneWithoutADeviceIsNamed() {
        const Workstation machine;
        machine.addGpu("0000:01:00.0", amd, "amdgpu");
        machine.addGpu("0000:02:00.0", amd, "amdgpu");
        machine.write("/sys/class/kfd/kfd/topology/nodes/0/properties", "device_id 0\n");
        const Report report = machine.report({at(gpuDevice("Radeon", amd), "0000:01:00.0")});
        QCOMPARE(said(report), Strings{"warning gpu.unserved"});
        VERIFY_CONTAINS(gravest(report).summary, "0000:02:00.0");
        VERIFY_CONTAINS(gravest(report).evidence, "ROCm's kernel side passed it over");
    }

    void aGpuSetAsideForAVirtualMachineIsOnlyANote() {
        const Workstation machine;
        machine.addGpu("0000:01:00.0", amd, "vfio-pci");
        QCOMPARE(said(machine.report()), Strings{"note gpu.unserved"});
    }

    void aCancelledRunCallsNothingAbsent() {
        const Workstation machine;
        machine.addGpu("0000:01:00.0", amd, "amdgpu");
        Report report = machine.report({});
        report.enumerated = false;
        QCOMPARE(said(report), Strings{});
    }

    void aNodeThatTheUserCannotOpenIsRecordedAsDenied() {
        const Workstation machine;
        machine.write("/dev/dri/card0");
        machine.write("/dev/dri/renderD128");
        machine.write("/dev/dri/renderD129");
        for (const char* path : {"", "/dev", "/dev/dri", "/dev/dri/renderD128"})
            fs::permissions(machine.onDisk(path), fs::perms::all);
        fs::permissions(machine.onDisk("/dev/dri/renderD129"), fs::perms{0444});
        const Unprivileged user;
        if (!Unprivileged::reaches(machine.root.c_str())) QSKIP("No user here is bound by permissions.");
        const auto nodes = install::findDeviceNodes(machine);
        QCOMPARE(nodes.size(), 2U);
        QVERIFY(!nodes[0].denied);
        QVERIFY(nodes[1].denied);
    }

    void aDeniedNodeIsAnErrorOnlyWhereItCostsAGpu() {
        const Workstation machine;
        machine.addGpu("0000:01:00.0", amd, "amdgpu");
        Report lost = machine.report();
        Report served = machine.report({gpuDevice("Radeon", amd)});
        lost.installation->nodes = served.installation->nodes = {{"/dev/kfd", "render", true}};
        QCOMPARE(said(served), Strings{"note gpu.no_permission"});
        QCOMPARE(said(lost), (Strings{"error gpu.no_permission", "warning gpu.unserved"}));
        VERIFY_CONTAINS(gravest(lost).command, "usermod -aG render");

        lost.installation->nodes[0].needsNewLogin = true;
        VERIFY_CONTAINS(gravest(lost).fix, "already");
        QCOMPARE(gravest(lost).command, ""s);
    }

    void nvidiasLibrariesWithoutTheirModuleAreAnError() {
        const Workstation machine;
        machine.addNvidia("", "580.65.06");
        QCOMPARE(said(machine.report()), (Strings{"error nvidia.module_missing", "warning gpu.unserved"}));
    }

    void nvidiasModuleAndLibrariesOfDifferentVersionsAreBothNamed() {
        const Workstation machine;
        machine.addNvidia("570.86.10", "580.65.06");
        QCOMPARE(gravest(machine.report()).id, "nvidia.version_mismatch"s);
        VERIFY_CONTAINS(gravest(machine.report()).evidence, "570.86.10, and the OpenCL library is 580.65.06");
    }

    void nvidiasMemoryModuleIsMissedAndThenASuspendSuspected() {
        const Workstation machine;
        machine.addNvidia("580.65.06", "580.65.06");
        machine.write("/proc/modules", "nvidia 1 1 nvidia_uvm_like, Live\n");
        QCOMPARE(gravest(machine.report()).id, "nvidia.uvm_missing"s);

        machine.write("/proc/modules", "nvidia_uvm 1 0 - Live\n");
        Report report = machine.report();
        QCOMPARE(said(report), Strings{"warning gpu.unserved"});
        report.installation->wasSuspended = true;
        QCOMPARE(gravest(report).id, "nvidia.suspended"s);
    }

    void aContainerIsToldToPassTheGpuIn() {
        const Workstation machine;
        machine.write("/.dockerenv");
        machine.addGpu("0000:01:00.0", nvidia, "nvidia");
        machine.addGpu("0000:02:00.0", nvidia, "nvidia");
        QCOMPARE(said(machine.report()).back(), "note environment.container"s);
        VERIFY_CONTAINS(gravest(machine.report()).fix, "--gpus all");
        // Being given one of the host's GPUs is no fault.
        QCOMPARE(said(machine.report({at(gpuDevice(), "0000:01:00.0")})), Strings{"note gpu.unserved"});
    }

    void wslAndCondaAreMentionedOnlyWhereNoGpuWasFound() {
        Workstation machine;
        machine.write("/proc/sys/kernel/osrelease", "5.15.153.1-microsoft-standard-WSL2\n");
        machine.environment["CONDA_PREFIX"] = "/opt/conda";
        QCOMPARE(said(machine.report()), (Strings{"note environment.wsl", "note environment.conda"}));
        QCOMPARE(said(machine.report({gpuDevice()})), Strings{});
    }

    void aGpuDrivesADisplayOnlyWhileOneIsConnected() {
        const Workstation machine;
        const std::string status =
            machine.addGpu("0000:01:00.0", amd, "amdgpu") + "/drm/card0/card0-DP-1/status";
        machine.write(status, "disconnected\n");
        QCOMPARE(said(machine.report({gpuDevice("Radeon", amd)})), Strings{});
        machine.write(status, "connected\n");
        QCOMPARE(said(machine.report({gpuDevice("Radeon", amd)})), Strings{"note device.drives_display"});
    }

    void anIntelCardWithASmallBarIsAWarning() {
        const Workstation machine;
        machine.write(machine.addGpu("0000:03:00.0", intel, "i915") + "/resource",
                      "0x00000000c0000000 0x00000000cfffffff 0x14220c\n0x0 0x0 0x0\n");
        QCOMPARE(said(machine.report({gpuDevice("Arc", intel)})), Strings{"warning gpu.small_bar"});
    }

    void aVariableThatHidesEveryDeviceIsAWarningWithWhatItHid() {
        Workstation machine;
        machine.environment["CUDA_VISIBLE_DEVICES"] = "";
        machine.environment["SECRET"] = "not ours";
        Report report = machine.report({});
        report.trials = {trialSeeingAll(report, TrialKind::Together),
                         trialSeeingAll(reportWith({gpuDevice("H100")}), TrialKind::NoOverrides)};
        QCOMPARE(report.environment.size(), 1U);
        QCOMPARE(said(report),
                 (Strings{"error driver.none", "warning environment.override", "note driver.no_devices"}));
        VERIFY_CONTAINS(analysis::findings(report)[1].evidence, "H100 appeared");
    }

    void missingDevelopmentFilesAreOnlyNotes() {
        Report report = reportWith({cpuDevice()});
        report.installation = install::examine(MadeUpMachine());
        QCOMPARE(said(report), (Strings{"note headers.missing", "note loader.no_link_library"}));
    }

    void theHeadersThatACompilerMeetsFirstSetTheSafeVersion() {
        Workstation machine;
        machine.write("/opt/old/CL/cl.h",
                      "#define CL_VERSION_1_0 1\n#define CL_VERSION_1_1 1\nCL_VERSION_MAJOR");
        machine.environment["CPATH"] = "/opt/old:/usr/include";
        const Report report = machine.report();
        QCOMPARE(report.installation->headers.size(), 2U);
        QVERIFY(report.installation->headers[1].version == Version(3, 0));
        QVERIFY(analysis::versionsFor(report, report.devices[0]).safe() == Version(1, 1));
    }

    void aLoaderOrADriverOlderThanTheHeadersGetsTheTargetToUse() {
        Report oldLoader = Workstation().report();
        Report oldDriver = oldLoader;
        oldLoader.loader->exports = Version{1, 2};
        oldDriver.devices[0].properties["CL_DEVICE_VERSION"] = "OpenCL 1.1 Mesa"s;
        QCOMPARE(said(oldLoader), Strings{"warning loader.outdated"});
        VERIFY_CONTAINS(gravest(oldLoader).fix, "CL_TARGET_OPENCL_VERSION=120");
        QCOMPARE(said(oldDriver), Strings{"warning driver.older_than_headers"});
        VERIFY_CONTAINS(gravest(oldDriver).fix, "CL_TARGET_OPENCL_VERSION=110");
    }

    void aLoaderThatHidesTheSystemsMattersOnlyIfItIsOlder() {
        const Workstation machine;
        Report report = machine.report();
        report.loader = machine.khronosLoader("/usr/local/cuda/lib64");
        report.installation->otherLoaders = {machine.oclIcd()};
        QCOMPARE(said(report), Strings{"note loader.shadowed"});
        report.loader->exports = Version{2, 0};
        QCOMPARE(said(report), (Strings{"warning loader.outdated", "warning loader.shadowed"}));
    }

    void aDriverThatOnlyOneOfTwoLoadersSeesIsNamed() {
        Report report = reportWith({gpuDevice("H100")});
        report.drivers[0].registeredBy = "OCL_ICD_FILENAMES";
        report.trials = {trialSeeingAll(report, TrialKind::Together),
                         trialSeeingAll(report, TrialKind::OtherLoader)};
        report.trials[1].loader = "/opt/other/libOpenCL.so.1";
        QCOMPARE(said(report), Strings{});

        report.trials[1].platforms.clear();
        QCOMPARE(said(report), Strings{"warning driver.hidden"});
        VERIFY_CONTAINS(gravest(report).summary, "/opt/other/libOpenCL.so.1");
        VERIFY_CONTAINS(gravest(report).command, "/etc/OpenCL/vendors/libalpha.icd");
    }

    void aDriverHiddenByCondaIsToBeRegisteredInCondasFolder() {
        const Workstation machine;
        machine.addDriver("alpha");
        Report report{.enumerated = true,
                      .loader = machine.oclIcd("/my conda/lib", "/my conda/etc/OpenCL/vendors")};
        report.drivers = install::findRegistrations(machine, *report.loader);
        report.trials = {trialSeeingAll(reportWith({gpuDevice("H100")}), TrialKind::Remedy)};
        report.trials[0].drivers = {0};
        QCOMPARE(said(report), (Strings{"error driver.none", "warning driver.hidden"}));
        const Finding hidden = analysis::findings(report)[1];
        VERIFY_CONTAINS(hidden.evidence, "it worked: H100 appeared");
        VERIFY_CONTAINS(hidden.command, "'/my conda/etc/OpenCL/vendors/libalpha.icd'");
    }

    void aDriverThatWaitsForAVariableGetsTheLineToCopy() {
        Report report = reportWith({cpuDevice()});
        addDriver(report, "rusticl", {});
        report.trials = {{.kind = TrialKind::Remedy,
                          .drivers = {1},
                          .variables = {{"RUSTICL_ENABLE", "llvmpipe"}},
                          .platforms = {{.name = "rusticl", .devices = {"llvmpipe"}}}}};
        QCOMPARE(said(report), Strings{"note driver.hidden"});
        QCOMPARE(gravest(report).command, "export RUSTICL_ENABLE=llvmpipe"s);
    }

    void aClashingPairIsNamedOnceWhicheverLoadsFirst() {
        Report report = reportWith({cpuDevice()});
        addDriver(report, "beta", {cpuDevice()});
        report.trials = {{.kind = TrialKind::Together, .ending = Ending::Crashed},
                         {.kind = TrialKind::Pair, .drivers = {0, 1}, .ending = Ending::Crashed},
                         {.kind = TrialKind::Pair, .drivers = {1, 0}, .ending = Ending::Crashed}};
        QCOMPARE(said(report), Strings{"error driver.clash"});
        VERIFY_CONTAINS(gravest(report).summary, "alpha (libalpha.so) and beta (libbeta.so)");
    }

    void aDriverLostInCxxProgramsIsNamed() {
        Report report = reportWith({cpuDevice()});
        report.trials = {
            {.kind = TrialKind::CxxProgram, .drivers = {0}, .detail = "GLIBCXX_3.4.32 not found"}};
        QCOMPARE(said(report), Strings{"warning driver.runtime_clash"});
        VERIFY_CONTAINS(gravest(report).evidence, "GLIBCXX_3.4.32");
    }

    void everyProblemOfADriverHasAFindingWithAFix() {
        for (const std::string_view name : namesOf(DriverProblem{})) {
            Report report = reportWith({cpuDevice()});
            report.drivers.push_back({.library = "libbeta.so", .problem = enumNamed<DriverProblem>(name)});
            const Finding finding = gravest(report);
            QVERIFY2(finding.driver == 1U && !finding.summary.empty() && !finding.fix.empty(),
                     std::string(name).c_str());
        }
    }

    void honestLimitsAreNeverErrors() {
        Device device = cpuDevice();
        device.properties["CL_DEVICE_MAX_WORK_GROUP_SIZE"] = std::uint64_t{1};
        device.properties["CL_DEVICE_EXTENSIONS"] = Strings{};
        device.checks = {{.id = "fp64.arithmetic", .verdict = Verdict::Unsupported}};
        const Report report = reportWith({device});
        QCOMPARE(said(report), (Strings{"warning device.small_work_group", "note device.no_fp64"}));
        VERIFY_CONTAINS(gravest(report).summary, "CL_INVALID_WORK_GROUP_SIZE");
    }

    void aFailedCheckPointsToItsDeviceAndDriver() {
        Report report = reportWith({cpuDevice(), cpuDevice()});
        addDriver(report, "beta", {gpuDevice()});
        report.devices[2].checks = {{.id = "image.write_2d", .verdict = Verdict::Crashed}};
        QCOMPARE(said(report), Strings{"error check.failed"});
        QVERIFY(gravest(report).device == 2U && gravest(report).driver == 1U);
    }

    void aSavedReportKeepsItsFindingsAndGainsNewOnes() {
        Report report = Workstation().report();
        report.devices[0].checks = {{.id = "image.write_2d", .verdict = Verdict::Broken},
                                    {.id = "kernel.printf", .verdict = Verdict::Crashed}};
        const std::vector<Finding> today = analysis::findings(report);
        QCOMPARE(today.size(), 2);
        Finding reworded = today[0];
        reworded.summary = "As it was said then.";
        const Finding retired{.id = "device.retired_rule"};
        report.findings = {reworded, retired};
        analysis::addNewFindings(report);
        QVERIFY(report.findings == (std::vector{reworded, today[1], retired}));
        analysis::addNewFindings(report);
        QCOMPARE(report.findings.size(), 3);
    }

    void aCardDoesNotVouchForDoublesWhoseFunctionsAreWrong() {
        Report report = reportWith({cpuDevice()});
        report.devices[0].checks = {{.id = "kernel.run", .verdict = Verdict::Works},
                                    {.id = "fp64.arithmetic", .verdict = Verdict::Works},
                                    {.id = "fp64.math", .verdict = Verdict::Broken}};
        const auto badges = present::deviceCards(report).cards.at(0).badges;
        QCOMPARE(badges.at(0).marked(), "✓ kernels");
        QCOMPARE(badges.at(1).marked(), "▲ fp64");
        VERIFY_CONTAINS(badges[1].tip, "Double math functions");
    }

    void aPoclThatRunsNothingMayOnlyLackALinker() {
        Report report = reportWith({cpuDevice()});
        report.platforms[0].properties["CL_PLATFORM_NAME"] = "Portable Computing Language"s;
        report.devices[0].checks = {{.id = "kernel.run", .verdict = Verdict::Broken}};
        VERIFY_CONTAINS(analysis::findings(report).at(0).fix, "a linker, ld");
    }

    void likePlatformsArePlacedInAProgramsListByTheirDevices() {
        Report report = reportWith({cpuDevice()});
        addDriver(report, "alpha", {gpuDevice()});
        report.trials = {trialSeeingAll(report, TrialKind::Together)};
        std::ranges::reverse(report.trials[0].platforms);
        analysis::placePlatforms(report);
        QVERIFY(report.platforms[0].programIndex == 1U && report.platforms[1].programIndex == 0U);
    }
};

}  // namespace

QTEST_GUILESS_MAIN(FindingsTest)
#include "findings_test.moc"
