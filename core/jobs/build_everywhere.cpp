#include "core/jobs/build_everywhere.h"

#include "core/analysis/findings/excuse_advice.h"
#include "core/analysis/kernels/build_diagnosis.h"
#include "core/catalog/claims.h"
#include "core/host/supervisor/weigh.h"

namespace clscope::jobs {
namespace {

using namespace supervisor;

struct Weighed {
    BuildAttempt attempt;
    std::optional<Excuse> excuse;
};

Weighed buildOnce(const Settings& settings, const Target& target, const KernelSource& source) {
    BuildAttempt attempt;
    const auto onEvent = [&](const Event& event) {
        if (const auto* result = std::get_if<BuildAttempt>(&event)) attempt = *result;
    };
    Watch watch;
    const auto death = runWorker(settings, BuildKernel{.target = target, .source = source},
                                 changesFor(target), onEvent, watch);
    if (death && attempt == BuildAttempt{})
        return {{.end = death->ending == Ending::TimedOut ? BuildEnd::TimedOut : BuildEnd::Crashed,
                 .error = describe(*death),
                 .log = death->output,
                 .cause = death->cause},
                weigh(settings, *death)};
    if (!attempt.cause) return {attempt};
    return {attempt, weigh(settings, {.cause = *attempt.cause, .words = watch.printed() + "\n" + attempt.log},
                           attempt.error + ".")};
}

/// A compiler's death counts when it repeats.
Weighed buildOn(const Settings& settings, const Target& target, const KernelSource& source) {
    const Weighed first = buildOnce(settings, target, source);
    const bool died = first.attempt.cause && first.attempt.cause->isDeath();
    return died && !first.excuse ? buildOnce(settings, target, source) : first;
}

void excuseBuild(const Report& report, const Excuse& excuse, DeviceBuild& build) {
    const Finding advice = analysis::adviceFor(report.host, excuse);
    build.attempt.end = BuildEnd::Refused;
    build.attempt.error = describe(excuse);
    build.blame = Blame::Device;
    build.diagnoses = {
        {.id = advice.id, .summary = describe(excuse), .fix = advice.fix, .blame = Blame::Device}};
}

std::vector<DeviceBuild> buildAll(const Settings& settings, const Report& report,
                                  const std::vector<std::size_t>& devices, const KernelSource& source) {
    std::vector<DeviceBuild> builds;
    builds.reserve(devices.size());
    for (const std::size_t device : devices)
        builds.push_back({.device = device, .deviceName = claims::name(report.devices.at(device))});
    const auto forEach = [&](const std::function<void(DeviceBuild&, const Target&)>& work) {
        std::vector<std::function<void()>> jobs;
        jobs.reserve(builds.size());
        for (DeviceBuild& build : builds)
            jobs.emplace_back([&] { work(build, targetOf(report, build.device)); });
        inParallel(jobs);
    };
    const auto built = [](const DeviceBuild& build) { return build.attempt.end == BuildEnd::Built; };

    std::vector<std::optional<Excuse>> excuses(report.devices.size());
    forEach([&](DeviceBuild& build, const Target& target) {
        Weighed result = buildOn(settings, target, source);
        build.attempt = std::move(result.attempt);
        excuses[build.device] = std::move(result.excuse);
    });
    if (settings.cancelled())
        std::erase_if(builds, [](const DeviceBuild& build) { return build.attempt == BuildAttempt{}; });
    const bool builtSomewhere = std::ranges::any_of(builds, built);

    forEach([&](DeviceBuild& build, const Target& target) {
        if (built(build)) return;
        const auto works = [&](const KernelSource& other) {
            return buildOn(settings, target, other).attempt.end == BuildEnd::Built || settings.cancelled();
        };
        // A compiler that refuses the simplest kernel says nothing about the user's.
        const bool compilerWorks =
            build.attempt.end != BuildEnd::Refused ||
            works({.text = "__kernel void simplest(__global int* out) { out[0] = 1; }"});
        // An error in the kernel is one under any limit, if the simplest kernel builds there.
        const auto& excuse = excuses[build.device];
        if (excuse && (!compilerWorks || build.attempt.cause->kind != Mishap::NotBuilt ||
                       catalog::isLegalRefusal(*build.attempt.cause))) {
            excuseBuild(report, *excuse, build);
            return;
        }
        const analysis::Explanation explanation = analysis::explainBuild({.report = report,
                                                                          .device = target.device,
                                                                          .source = source,
                                                                          .attempt = build.attempt,
                                                                          .builtElsewhere = builtSomewhere,
                                                                          .compilerWorks = compilerWorks});
        build.blame = explanation.blame;
        build.diagnoses = explanation.diagnoses;
        if (explanation.mended != source && works(explanation.mended) && !settings.cancelled())
            build.mended = explanation.mended;
    });
    return builds;
}

}  // namespace

Result<Build::Value> Build::run(const Context<Value>& context) const {
    context.step({.activity = "Building the kernel on every device"});
    return orFailure([&] { return buildAll(context.settings, context.machine, devices, source); });
}

}  // namespace clscope::jobs
