#include "core/analysis/programs/mistakes.h"

#include "core/base/units.h"
#include "core/catalog/constants.h"
#include "core/catalog/errors.h"

namespace clscope::programs {
namespace {

constexpr std::size_t mostMistakes = 200;
constexpr Word buildLogQuery = 0x1183;

Call familyOf(Call call) {
    switch (call) {
    case Call::clGetPlatformIDs:
    case Call::clGetDeviceIDs:
    case Call::clCreateContextFromType: return Call::clCreateContext;
    case Call::clCreateCommandQueueWithProperties: return Call::clCreateCommandQueue;
    case Call::clCreateBufferWithProperties: return Call::clCreateBuffer;
    case Call::clCreateImage2D:
    case Call::clCreateImage3D:
    case Call::clCreateImageWithProperties: return Call::clCreateImage;
    case Call::clCreateProgramWithBinary:
    case Call::clCreateProgramWithIL: return Call::clCreateProgramWithSource;
    case Call::clCompileProgram: return Call::clBuildProgram;
    case Call::clEnqueueTask: return Call::clEnqueueNDRangeKernel;
    default: return call;
    }
}

bool isQuery(const CallMade& call) {
    return record::nameOfCall(call.call).starts_with("clGet") && familyOf(call.call) == call.call &&
           !failedWith(call, code::profilingNotAvailable);
}

std::string sourceOf(const CallMade& call) {
    const Object* program = call.first(Handle::Program);
    if (!program || !program->program()) return {};
    return formatText("{}", std::hash<std::string>()(program->program()->source.text));
}

/// What a second try would be of. Empty where one call cannot be told from another.
std::string subjectOf(const CallMade& call) {
    const Object* kernel = call.first(Handle::Kernel);
    if (kernel)
        return call.is(Call::clSetKernelArg) ? formatText("{} {}", kernel->name(), call.arguments[1])
                                             : kernel->name();
    return call.is(Call::clCreateKernel) ? call.pointees[1] : sourceOf(call);
}

Finding plainFailure(const CallMade& call, const Strings& unfinished) {
    const auto known = catalog::findErrors(formatText("{}", call.status));
    const Object* kernel = call.first(Handle::Kernel);
    const Object* device = call.device();
    Finding found{
        .id = "call.failed",
        .summary = formatText("{} failed with {}{}{}.", call.name(), catalog::errorText(call.status),
                              kernel ? " for " + kernel->name() : "", device ? " on " + device->name() : ""),
        .fix = known.empty() ? "The code is this driver's own." : std::string(known.front().causes)};
    if (failedWith(call, code::deviceNotFound) &&
        call.is(Call::clGetDeviceIDs, Call::clCreateContextFromType)) {
        const Strings types = catalog::bitNames(catalog::Set::DeviceType, call.arguments[1]);
        found.summary = formatText("{} found no device{} on a platform.", call.name(),
                                   types.size() == 1 ? " of " + types.front() : "");
        found.fix =
            "Try every platform, and not only the first. clscope-cli doctor says why a device is missing.";
    }
    const bool reportsLate =
        call.is(Call::clFinish, Call::clWaitForEvents) || failedWith(call, code::outOfResources);
    if (reportsLate && !unfinished.empty()) {
        found.summary +=
            formatText(" It may be reporting a fault in {}, which had not finished.", listed(unfinished, 4));
        found.fix += formatText(" Trace it with --capture {}, and clscope-cli run tells whose fault that is.",
                                unfinished.front());
    }
    return found;
}

}  // namespace

Mistakes::Mistake* Mistakes::causeOf(const CallMade& call) {
    const Object* kernel = call.first(Handle::Kernel);
    const auto explains = [&](const Mistake& earlier) {
        if (!earlier.call || earlier.retried) return false;
        if (failedWith(call, code::invalidExecutable))
            return earlier.call == Call::clBuildProgram && earlier.subject == sourceOf(call);
        if (failedWith(call, code::invalidKernelArguments))
            return earlier.call == Call::clSetKernelArg && kernel &&
                   earlier.subject.starts_with(kernel->name() + " ") &&
                   earlier.status != code::invalidArgumentIndex;
        for (std::size_t place = 0; place < call.count; ++place) {
            if (earlier.makes != Handle::None && record::handleAt(call.kinds, place) == earlier.makes &&
                call.arguments[place] == 0)
                return true;
        }
        return false;
    };
    const auto found = std::ranges::find_if(all_.rbegin(), all_.rend(), explains);
    return found == all_.rend() ? nullptr : &*found;
}

void Mistakes::noteFailure(const CallMade& call, const Strings& unfinished) {
    if (call.suspicion) {
        all_.at(*call.suspicion).finding.severity = Severity::Error;
        return;
    }
    if (isQuery(call)) {
        ++queries_[call.name()];
        return;
    }
    if (Mistake* cause = causeOf(call)) {
        // Releasing what was never made is only untidy.
        cause->overlooked = cause->overlooked || !call.name().starts_with("clRelease");
        return;
    }
    const Call family = familyOf(call.call);
    const std::string subject = subjectOf(call);
    open_.at(static_cast<std::size_t>(family)) = true;
    for (Mistake& same : all_) {
        if (same.call != family || same.status != call.status || same.subject != subject) continue;
        ++same.count;
        same.retried = same.movedOn = false;
        if (record::isLaunch(call.call)) same.group = call.local();
        return;
    }
    if (all_.size() >= mostMistakes) {
        ++leftOut_;
        return;
    }
    const Object* kernel = record::isLaunch(call.call) ? call.first(Handle::Kernel) : nullptr;
    Mistake mistake{.call = family,
                    .status = call.status,
                    .subject = subject,
                    .makes = record::handleAt(call.kinds, record::resultPlace),
                    .group = kernel ? call.local() : Numbers(),
                    .kernel = kernel ? kernel->details->tally : nullptr};
    if (Explanation found = explain(call)) {
        mistake.finding = std::move(*found);
        mistake.finding.evidence.insert(
            0, formatText("{} returned {}.\n", call.name(), catalog::errorText(call.status)));
    } else {
        mistake.finding = plainFailure(call, unfinished);
    }
    all_.push_back(std::move(mistake));
}

void Mistakes::noteSuccess(const CallMade& call) {
    if (call.is(Call::clGetProgramBuildInfo) && call.arguments[2] == buildLogQuery) {
        for (Mistake& each : all_)
            each.logRead =
                each.logRead || (each.call == Call::clBuildProgram && each.subject == sourceOf(call));
    }
    const bool isContext = call.is(Call::clCreateContext, Call::clCreateContextFromType);
    madeContext_ = madeContext_ || isContext;
    const Call family = familyOf(call.call);
    bool& open = open_.at(static_cast<std::size_t>(family));
    if (!open || (family == Call::clCreateContext && !isContext)) return;
    const std::string subject = subjectOf(call);
    open = false;
    for (Mistake& each : all_) {
        if (each.call != family) continue;
        each.movedOn = true;
        // The same group that works for another size of data is no second try.
        const bool changed = each.finding.id != "call.work_group_size" || each.group != call.local();
        each.retried = each.retried || (!subject.empty() && each.subject == subject && changed);
        open = open || (!each.retried && !each.subject.empty());
    }
}

std::optional<std::size_t> Mistakes::suspect(std::string_view id, const std::string& subject,
                                             Severity severity, const std::function<Finding()>& describe) {
    for (std::size_t i = 0; i < all_.size(); ++i) {
        if (all_[i].call || all_[i].finding.id != id || all_[i].subject != subject) continue;
        ++all_[i].count;
        return i;
    }
    if (all_.size() >= mostMistakes) return std::nullopt;
    all_.push_back({.finding = describe(), .subject = subject});
    all_.back().finding.id = id;
    all_.back().finding.severity = severity;
    return all_.size() - 1;
}

Severity Mistakes::severityOf(const Mistake& mistake, bool programFailed) const {
    if (mistake.overlooked) return Severity::Error;
    if (mistake.retried) return Severity::Note;
    if (mistake.call == Call::clCreateContext) {
        if (madeContext_ && (mistake.movedOn || !programFailed || mistake.status == code::deviceNotFound))
            return Severity::Note;
        if (programFailed) return Severity::Error;
        return mistake.status == code::deviceNotFound ? Severity::Note : Severity::Warning;
    }
    if (programFailed || mistake.finding.id == "call.out_of_range") return Severity::Error;
    const bool sweeps = mistake.kernel && mistake.kernel->groups.size() >= 2 &&
                        includes(std::array{"call.work_group_size", "call.local_memory"}, mistake.finding.id);
    const bool tries = mistake.makes != Handle::None || mistake.call == Call::clBuildProgram;
    if (sweeps || (tries && mistake.movedOn)) return Severity::Note;
    if (mistake.logRead) return Severity::Warning;
    const bool lacksRoom = includes(
        std::array{code::allocationFailure, code::outOfResources, code::outOfHostMemory}, mistake.status);
    return (tries && lacksRoom && mistake.finding.id == "call.failed") ||
                   mistake.status == code::profilingNotAvailable
               ? Severity::Warning
               : Severity::Error;
}

std::vector<Finding> Mistakes::findings(bool programFailed, bool crashed) const {
    std::vector<Finding> found;
    for (const Mistake& each : all_) {
        Finding& finding = found.emplace_back(each.finding);
        if (each.call) finding.severity = severityOf(each, programFailed);
        if (!each.call && crashed && finding.severity == Severity::Warning)
            finding.severity = Severity::Error;
        if (each.count > 1)
            finding.summary += formatText(" This was the first of {} times.", formatCount(each.count));
        if (each.overlooked)
            finding.summary += " The program went on regardless, and later calls failed for it.";
        if (each.call && finding.severity == Severity::Note)
            finding.summary += " The program seems to expect this.";
    }
    if (leftOut_ > 0)
        found.push_back(
            {.id = "call.failed",
             .severity = Severity::Warning,
             .summary = formatText("{} more calls failed, which are not listed.", formatCount(leftOut_)),
             .fix = "Mend those above, and trace it again."});
    Strings refused;
    for (const auto& [name, count] : queries_)
        refused.push_back(formatText("{} of {}", formatCount(count), name));
    if (!refused.empty())
        found.push_back(
            {.id = "call.failed",
             .summary = formatText("Some queries were refused, as is usual when a program asks what a "
                                   "driver has: {}.",
                                   listed(refused)),
             .fix = "Nothing, if the program checks what they return."});
    return found;
}

}  // namespace clscope::programs
