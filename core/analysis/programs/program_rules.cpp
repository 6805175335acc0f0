// Builds, kernels' names and versions.

#include "core/analysis/programs/rules.h"
#include "core/analysis/runs/declarations.h"
#include "core/base/foreign_text.h"
#include "core/catalog/api_functions.h"
#include "core/catalog/compiler_log.h"

namespace clscope::programs {
namespace {

constexpr std::size_t longestLog = 8000;

Finding failedBuild(const CallMade& call, const Object& program) {
    std::string log;
    Strings devices;
    for (const ObjectRef& device : program.devices()) {
        if (program.bytes(Fact::BuildLog, device->handle).empty()) continue;
        devices.push_back(device->name());
        if (log.empty()) log = program.text(Fact::BuildLog, device->handle);
    }
    if (devices.empty() && call.device()) devices.push_back(call.device()->name());
    const KernelSource source = program.program() ? program.program()->source : KernelSource{};
    const std::string where = devices.empty() ? "" : " on " + listed(devices, 3);
    Finding found{
        .id = "call.build_failed",
        .summary = formatText("A program did not build{}.", where),
        .evidence = (source.options.empty() ? "" : "Options: " + shortened(source.options, 1000) + "\n") +
                    catalog::shortenedLog(log, longestLog),
        .fix =
            "Mend the log's first error. If the same source builds elsewhere, clscope-cli build "
            "tells whether the kernel, the device or the driver is the cause."};
    if (const auto errors = catalog::errorsIn(log); !errors.empty()) {
        found.summary = formatText("A program did not build{}: line {}: {}.", where, errors.front().line,
                                   shortened(errors.front().text, 200));
        if (contains(errors.front().text, "file not found") && contains(source.options, "-I\""))
            found.fix =
                "If the header is in that folder, leave out the quotation marks after -I, which some drivers "
                "keep. PoCL also takes a folder from POCL_EXTRA_BUILD_FLAGS=-I/folder.";
    } else if (failedWith(call, code::invalidBuildOptions, code::invalidCompilerOptions)) {
        found.summary =
            formatText("The build options \"{}\" were refused{}.", shortened(source.options, 200), where);
        found.fix = "Take them out one at a time. An option of one vendor's is refused by the others.";
    } else if (log.empty() && failedWith(call, code::invalidExecutable)) {
        found.summary = "A kernel was asked of a program that has not been built.";
        found.fix = "Call clBuildProgram first. With a callback, it returns before the build has ended.";
    }
    return found;
}

Finding missingKernel(const CallMade& call, const Object& program) {
    Strings names = split(program.text(Fact::KernelNames), ";");
    if (names.empty() && program.program()) {
        for (const auto& each : analysis::declaredKernels(program.program()->source))
            appendOnce(names, each.signature.kernel);
    }
    const std::string wanted = shortened(call.pointees[1], 200);
    // A driver that fails to make a kernel which the program does have gives the same code.
    if (includes(names, wanted))
        return {.id = "call.kernel_name",
                .summary = formatText("The kernel {} could not be made, though its source has it.", wanted),
                .fix = "An #if may have left it out on this device. clscope-cli build tells."};
    return {.id = "call.kernel_name",
            .summary = formatText("The program has no kernel \"{}\".{}", wanted,
                                  names.empty() ? "" : formatText(" It has {}.", listed(names, 12))),
            .fix = "Use the name exactly as the source has it, of a function that is marked kernel."};
}

Version versionOf(Call call) {
    static const auto versions = [] {
        std::array<Version, record::callNames.size()> all{};
        for (const catalog::ApiRelease& release : catalog::apiReleases()) {
            for (std::size_t i = 0; i < all.size(); ++i) {
                if (includes(release.functions, record::callNames.at(i))) all.at(i) = release.version;
            }
        }
        return all;
    }();
    return versions.at(static_cast<std::size_t>(call));
}

}  // namespace

Explanation explainBuild(const CallMade& call) {
    const Object* program = call.first(Handle::Program);
    if (!program) return std::nullopt;
    if (failedWith(call, code::invalidKernelName)) return missingKernel(call, *program);
    if (failedWith(call, code::buildFailure, code::compileFailure, code::linkFailure,
                   code::invalidBuildOptions, code::invalidCompilerOptions, code::invalidExecutable))
        return failedBuild(call, *program);
    return std::nullopt;
}

Explanation newerThanDevice(const CallMade& call) {
    const Version needed = versionOf(call.call);
    const Object* device = needed > Version{1, 0} ? call.device() : nullptr;
    if (!device) return std::nullopt;
    const auto own = findVersion(device->text(Fact::Version));
    const auto has =
        std::min(own.value_or(needed), findVersion(device->text(Fact::PlatformVersion)).value_or(needed));
    if (has >= needed) return std::nullopt;
    static const Dictionary<std::string> older{{"clCreateCommandQueueWithProperties", "clCreateCommandQueue"},
                                               {"clCreateSamplerWithProperties", "clCreateSampler"},
                                               {"clCreateBufferWithProperties", "clCreateBuffer"},
                                               {"clCreateImageWithProperties", "clCreateImage"},
                                               {"clCreateImage", "clCreateImage2D or clCreateImage3D"},
                                               {"clEnqueueFillBuffer", "clEnqueueWriteBuffer"},
                                               {"clEnqueueFillImage", "clEnqueueWriteImage"},
                                               {"clEnqueueMarkerWithWaitList", "clEnqueueMarker"},
                                               {"clEnqueueBarrierWithWaitList", "clEnqueueBarrier"},
                                               {"clCompileProgram", "clBuildProgram"}};
    return Finding{
        .id = "call.newer_than_device",
        .summary = formatText("{} is of OpenCL {}, but {} has {}.", call.name(), toText(needed),
                              device->name(), toText(has)),
        .fix = formatText("Check CL_DEVICE_VERSION first{}. Such a driver need not have the function, and "
                          "the loader then jumps through a null pointer. With CL_TARGET_OPENCL_VERSION={}, "
                          "the compiler finds every such call.",
                          older.contains(call.name()) ? ", and use " + older.at(call.name()) + " there" : "",
                          targetMacro(has))};
}

Explanation explain(const CallMade& call) {
    for (const auto rule : {explainLaunch, explainArgument, explainMemory, explainBuild, newerThanDevice}) {
        if (auto found = rule(call)) return found;
    }
    return std::nullopt;
}

}  // namespace clscope::programs
