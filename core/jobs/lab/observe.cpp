// What one device does with the work.

#include "core/analysis/findings/excuse_advice.h"
#include "core/analysis/runs/referee_log.h"
#include "core/analysis/runs/tuning.h"
#include "core/catalog/claims.h"
#include "core/jobs/lab/inquiry.h"
#include "core/scenario/fit.h"

namespace clscope::lab {
namespace {

using namespace scenario;

Strings bufferNames(const Scenario& work) {
    Strings names;
    for (const Create* each : work.all<Create>()) {
        if (each->storage == Storage::Buffer) names.push_back(each->name);
    }
    return names;
}

/// A result that follows the guard zones' contents, and nothing else, has read them.
void tellStrayFromUnsteady(Inquiry& inquiry, Witness& witness, const std::vector<Work>& works,
                           const std::vector<Performance>& first) {
    const Scenario& work = works[0].scenario;
    std::vector<Work> more{works[0], works[1], works[0], works[1]};
    const Strings buffers = bufferNames(work);
    for (const std::string& name : buffers) more.push_back({work, {.guarded = true, .loud = {name}}});
    const auto again = inquiry.rig.perform(witness.target, more, {});
    for (std::size_t i = 0; i < 4; ++i)
        witness.varies = witness.varies || i >= again.size() || again[i].outputs != first[i % 2].outputs;
    if (witness.varies) return;
    for (std::size_t i = 4; i < again.size(); ++i) {
        if (again[i].outputs != first[0].outputs) witness.strayReads.push_back(buffers[i - 4]);
    }
    if (witness.strayReads.empty()) witness.strayReads.emplace_back();
}

Performance rehearse(Inquiry& inquiry, Witness& witness, const Scenario& work) {
    // The last is as the user's program would run it. It comes last, since a stray write could wreck the
    // driver.
    const std::vector<Work> works{{work, {.guarded = true}},
                                  {work, {.guarded = true, .loud = bufferNames(work)}},
                                  {work, {.samples = 5}}};
    Rig::Manner manner;
    if (std::ranges::count(inquiry.diagnoses, analysis::barrierDivergence, &RunDiagnosis::id) > 0)
        manner.deadline = std::min(inquiry.rig.settings().deadlines.work, 15.0);
    const std::vector<Performance> done = inquiry.rig.perform(witness.target, works, manner);
    if (done.empty()) return {};
    const Performance& last = done.back();
    witness.guarded = done.size() > 1 && done[1].guarded;
    if (done.size() < works.size()) {
        const bool mayBeTheGuards = last.cause && !last.ran() && !last.excess &&
                                    last.cause->kind != Mishap::Hung && last.cause->kind != Mishap::NotBuilt;
        return mayBeTheGuards ? inquiry.rig.once(witness.target, works.back(), manner) : last;
    }
    if (!last.ran()) return last;
    if (witness.guarded && !inquiry.rig.agree(work, done[0], done[1])) {
        tellStrayFromUnsteady(inquiry, witness, works, done);
    } else {
        witness.varies = !inquiry.rig.agree(work, done[0], last) || !inquiry.rig.agree(work, done[1], last);
    }
    return last;
}

/// Oclgrind's row is the referee's run.
void adoptRuling(const Ruling& ruling, Witness& witness) {
    witness.result = ruling.performance;
    witness.run.state = ruling.coverage == Coverage::Whole ? RunState::Ran : RunState::Skipped;
    witness.run.detail = ruling.coverage == Coverage::None ? ruling.covered : "It is the referee.";
    if (ruling.coverage == Coverage::Part) witness.run.detail = "It is the referee, and ran only a part.";
}

std::string strayAdvice(const Inquiry& inquiry, const Strings& buffers) {
    Strings guessed = inquiry.plan.guessed();
    std::erase_if(guessed,
                  [&](const std::string& name) { return !buffers.empty() && !includes(buffers, name); });
    return guessed.empty()
               ? ""
               : formatText(
                     " No size was given for {}: if your program's is larger, give it, as in {}=random[N].",
                     listed(guessed), guessed.front());
}

std::string strayText(const Witness& witness, const Scenario& work, Strings& buffers) {
    Strings parts;
    for (const auto& [name, index] : witness.result.strays) {
        const Create* object = work.object(name);
        if (!object) continue;
        parts.push_back(formatText("writes {}[{}], and {} has {}", name, index, name,
                                   counted(object->count() / object->type.width, "element")));
        buffers.push_back(name);
    }
    for (const std::string& name : witness.strayReads) {
        parts.push_back(name.empty() ? "reads outside its buffers" : "reads outside " + name);
        if (!name.empty()) buffers.push_back(name);
    }
    return parts.empty() ? "" : formatText("It {}.", join(parts, "; it "));
}

RunState stateAfter(const Cause& cause) {
    if (cause.kind == Mishap::Hung) return RunState::TimedOut;
    return cause.isDeath() ? RunState::Crashed : RunState::Failed;
}

/// Beyond the kernel's own limit nothing is owed, though some drivers manage it.
std::optional<Excess> excessIn(const Performance& performance) {
    const auto group = Launch{.local = performance.local}.groupSize();
    const bool refused = performance.cause.value_or(Cause{}).kind == Mishap::Refused;
    if (!performance.excess && refused && performance.groupLimit > 0 && group > performance.groupLimit)
        return Excess{"CL_KERNEL_WORK_GROUP_SIZE", group, performance.groupLimit};
    return performance.excess;
}

}  // namespace

void Inquiry::add(RunDiagnosis diagnosis) {
    const auto same = [&](const RunDiagnosis& each) {
        return each.id == diagnosis.id && each.line == diagnosis.line && each.summary == diagnosis.summary &&
               (each.index == diagnosis.index || diagnosis.verdict == RunVerdict::KernelFault);
    };
    if (std::ranges::none_of(diagnoses, same)) diagnoses.push_back(std::move(diagnosis));
}

Scenario workOn(const Device& device, const Case& each) {
    Scenario work = scenarioFor(device, each);
    for (Action& step : work.steps) {
        auto* object = std::get_if<Create>(&step);
        if (object && object->isMemory() && object->items > 0)
            object->data = zeros(object->type, std::exchange(object->items, 0));
    }
    return work;
}

RunDiagnosis diagnosisOf(const Excess& excess) {
    const auto said = [&](const char* id, const std::string& summary, const char* fix) {
        return RunDiagnosis{.id = id,
                            .verdict = RunVerdict::DeviceLimit,
                            .summary = formatText("{} ({}).", summary, excess.property),
                            .fix = fix};
    };
    if (contains(excess.property, "LOCAL_MEM"))
        return said("local_memory_exceeded",
                    formatText("It needs {} of local memory, and the device has {}",
                               formatBytes(excess.asked), formatBytes(excess.allowed)),
                    "Use smaller tiles or work-groups.");
    if (excess.object.empty())
        return said(
            "work_group_exceeded",
            formatText("It asks for {} work-items in a group, and the limit is {}", formatCount(excess.asked),
                       formatCount(excess.allowed)),
            "Use a smaller local size. Your program can ask CL_KERNEL_WORK_GROUP_SIZE for the limit.");
    if (contains(excess.property, "IMAGE"))
        return said("image_size_exceeded",
                    formatText("{} is {} pixels along one side, and the limit is {}", excess.object,
                               formatCount(excess.asked), formatCount(excess.allowed)),
                    "Work in tiles.");
    return said("memory_exceeded",
                formatText("{} takes {}{}, and the limit is {}", excess.object,
                           contains(excess.property, "GLOBAL") ? "with the others " : "",
                           formatBytes(excess.asked), formatBytes(excess.allowed)),
                "Work on a part at a time.");
}

std::optional<RunDiagnosis> settle(const Host& host, const Performance& performance, RunState& state,
                                   std::string& detail) {
    const Cause cause = performance.cause.value_or(Cause{});
    detail = performance.cause ? sentenceOf(cause, performance.what) : "";
    state = performance.ran() ? RunState::Ran : RunState::Skipped;
    if (performance.ran() || !performance.done) return std::nullopt;

    const auto excess = excessIn(performance);
    std::optional<RunDiagnosis> known;
    if (excess) {
        known = diagnosisOf(*excess);
    } else if (cause.kind == Mishap::NotBuilt || performance.diedBuilding || cause.call == "clCreateKernel") {
        state = RunState::NotBuilt;
        return std::nullopt;
    } else if (cause.code == -10 && cause.kind == Mishap::Refused) {
        known = {.id = "image_format",
                 .verdict = RunVerdict::DeviceLimit,
                 .summary = "The device lacks the format of one of the images.",
                 .fix = "Use four channels: every device has those."};
    } else if (cause.kind == Mishap::Refused &&
               ((performance.excuse && performance.excuse->hindrance == Hindrance::Misfit) ||
                cause.code == -54)) {
        known = {.id = "launch_misfit",
                 .verdict = RunVerdict::Undecided,
                 .summary = "The launch does not fit the kernel: " + detail,
                 .fix = "Check the arguments, and the local size against any reqd_work_group_size."};
    }
    if (known) {
        state = RunState::CannotLaunch;
        detail = known->summary;
        return known;
    }
    // A GPU answers a bad access with the codes of a busy one, but only once the kernel runs.
    const bool launched =
        performance.groupLimit > 0 && cause.kind == Mishap::Refused && cause.call != "clEnqueueNDRangeKernel";
    if ((performance.excuse && !launched) || cause.kind == Mishap::Absent) {
        const Excuse excuse = performance.excuse.value_or(Excuse{});
        const Finding advice = analysis::adviceFor(host, excuse);
        if (performance.excuse) detail = describe(excuse);
        return RunDiagnosis{.id = performance.excuse ? advice.id : "not_run",
                            .verdict = RunVerdict::DeviceLimit,
                            .summary = detail,
                            .fix = performance.excuse ? advice.fix : "Mend that, and run it again."};
    }
    state = stateAfter(cause);
    return std::nullopt;
}

void observe(Inquiry& inquiry, Witness& witness) {
    if (witness.isReferee()) {
        adoptRuling(inquiry.ruling, witness);
        return;
    }
    const Device& device = witness.target.device;
    DeviceRun& run = witness.run;
    const Scenario work = workOn(device, inquiry.base);
    std::optional<RunDiagnosis> known;
    if (const std::string feature =
            lackedFeature(device, claims::callableVersion(witness.target.platform, device), inquiry.base);
        !feature.empty()) {
        known = {.id = feature + "_unsupported",
                 .verdict = RunVerdict::DeviceLimit,
                 .summary = formatText("The device lacks {}.", feature),
                 .fix = "Do without it, or use another device."};
        run.state = RunState::CannotLaunch;
        run.detail = known->summary;
    } else {
        const auto excess = excessOf(device, work);
        witness.result =
            excess ? Performance{.done = true, .excess = excess} : rehearse(inquiry, witness, work);
        known = settle(inquiry.machine.host, witness.result, run.state, run.detail);
    }
    run.log = witness.result.log;
    run.printed = witness.result.printed;
    if (!witness.result.seconds.empty()) run.seconds = analysis::medianOf(witness.result.seconds);
    if (witness.varies) run.detail = dotted({run.detail, "Its result changes from run to run."});
    if (!known) return;
    known->device = run.deviceName;
    known->index = run.device;
    inquiry.add(*known);
}

void judgeStrays(Inquiry& inquiry) {
    const auto strays = [](const Witness& each) {
        return !each.result.strays.empty() || !each.strayReads.empty();
    };
    const auto seen = std::ranges::find(inquiry.diagnoses, analysis::outOfBounds, &RunDiagnosis::id);
    const bool placed = seen != inquiry.diagnoses.end();
    Strings buffers;
    std::optional<RunDiagnosis> first;
    Strings families;
    for (Witness& each : inquiry.witnesses) {
        if (!strays(each)) continue;
        const std::string text = strayText(each, inquiry.work(), buffers);
        each.run.detail = text;
        appendOnce(families, each.family);
        if (!first)
            first = {.id = std::string(analysis::outOfBounds),
                     .device = each.run.deviceName,
                     .index = each.run.device,
                     .summary = text};
    }
    if (placed) {
        if (first) seen->summary += " " + first->summary;
        seen->fix += strayAdvice(inquiry, buffers);
        return;
    }
    if (!first) return;
    // A kernel that strays does so on every device. Where one stays within bounds, the other may be wrong.
    const bool contradicted =
        families.size() == 1 && (inquiry.ruling.coverage == Coverage::Whole ||
                                 std::ranges::any_of(inquiry.witnesses, [&](const Witness& each) {
                                     return each.guarded && each.ran() && !strays(each) && !each.varies;
                                 }));
    first->verdict = contradicted ? RunVerdict::Undecided : RunVerdict::KernelFault;
    first->fix = contradicted ? "Elsewhere it stays within its buffers. Give every device the same local "
                                "size, and run it again."
                              : "Check each index against the size." + strayAdvice(inquiry, buffers);
    if (contradicted) first->id = "stray_access";
    inquiry.add(*first);
}

}  // namespace clscope::lab
