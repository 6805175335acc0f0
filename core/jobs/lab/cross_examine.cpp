// Whether a device that stands apart is provably wrong.

#include <chrono>

#include "core/analysis/runs/reduction.h"
#include "core/analysis/runs/sizes.h"
#include "core/jobs/lab/inquiry.h"
#include "core/scenario/c_program.h"
#include "core/scenario/c_text.h"

namespace clscope::lab {
namespace {

using namespace scenario;
using Doubt = std::optional<RunDiagnosis>;

constexpr std::chrono::seconds longestShrinking{30};
constexpr std::uint64_t repeatsOwed = 3;
/// A device that is only slow is not so much slower than another.
constexpr double hangRatio = 1000;

RunDiagnosis doubt(const char* id, std::string summary, std::string fix) {
    return {.id = id, .summary = std::move(summary), .fix = std::move(fix)};
}

class Examiner {
public:
    Examiner(Inquiry& inquiry, Witness& suspect, const Witness& trusted)
        : inquiry_(inquiry),
          rig_(inquiry.rig),
          suspect_(suspect),
          trusted_(trusted),
          work_(analysis::withoutExpectations(workOn(suspect.target.device, inquiry.base))) {
        if (Launch* launch = work_.onlyLaunch())
            launch->local = suspect.result.local.empty() ? launch->local : suspect.result.local;
        if (suspect.run.state == RunState::TimedOut)
            manner_.deadline = std::min(rig_.settings().deadlines.work, 15.0);
    }

    Doubt examine() {
        if (!inquiry_.referee)
            return doubt("no_referee",
                         "A race or an unset value in the kernel would do the same, and only a referee can "
                         "rule those out.",
                         inquiry_.plan.spec().referee ? "Install Oclgrind, and run it again."
                                                      : "Run it again with the referee.");
        if (suspect_.result.excuse)
            return doubt("device_refused",
                         "A GPU says that after a bad access, and also when it is short of memory.",
                         "Try a smaller launch, on a device that is otherwise idle.");
        inquiry_.step({.activity = "Shrinking the launch on " + suspect_.run.label});
        shrink();
        inquiry_.step({.activity = "Looking into " + suspect_.run.label});
        for (const auto stage : {&Examiner::hearReferee, &Examiner::ruleOutRounding, &Examiner::seekAgreement,
                                 &Examiner::repeat, &Examiner::ruleOutOverflow}) {
            if (Doubt found = (this->*stage)()) return found;
        }
        if (!inquiry_.cancelled()) convict();
        return std::nullopt;
    }

private:
    /// Whether it goes wrong as it first did.
    [[nodiscard]] bool isWrong(const Scenario& work, const Performance& right,
                               const Performance& actual) const {
        if (!right.ran() || !actual.done || actual.excuse || actual.excess) return false;
        if (suspect_.ran()) return actual.ran() && !rig_.agree(work, right, actual);
        if (!actual.cause || actual.cause->kind != suspect_.result.cause->kind) return false;
        return actual.cause->kind != Mishap::Hung ||
               (!right.seconds.empty() && right.seconds[0] * hangRatio < actual.cause->seconds);
    }

    bool shows(const Scenario& work) {
        const Performance right = rig_.once(trusted_.target, {work, {.samples = 1}});
        return right.ran() && isWrong(work, right, rig_.once(suspect_.target, {work}, manner_));
    }

    void shrink() {
        const auto end = std::chrono::steady_clock::now() + longestShrinking;
        work_ = analysis::smallestLaunch(work_, inquiry_.traits, [&](const Scenario& smaller) {
            return std::chrono::steady_clock::now() < end && shows(smaller);
        });
    }

    /// The referee must see all of the launch, and find it clean.
    Doubt hearReferee() {
        Ruling ruling;
        const std::uint64_t items =
            work_.onlyLaunch() ? Launch{.local = work_.onlyLaunch()->global}.groupSize() : 0;
        // Short buffers make a short reproducer, and let the referee take a launch that was too large for it.
        for (const std::uint64_t most : {items, 16 * items, 256 * kibi}) {
            const Scenario shorter = most > 0 ? analysis::withShortBuffers(work_, most) : work_;
            if (shorter == work_) continue;
            ruling = inquiry_.referee->watchWhole(shorter);
            if (ruling.coverage == Coverage::Whole && ruling.faults.empty() && shows(shorter)) {
                work_ = shorter;
                break;
            }
            if (std::exchange(ruling, {}).faults.empty()) break;
        }
        if (ruling.coverage != Coverage::Whole) ruling = inquiry_.referee->watchWhole(work_);
        if (!ruling.faults.empty())
            return doubt("unclean_when_shrunk",
                         formatText("In the smallest launch that shows it, {}, the kernel has a fault: {}",
                                    launchText(), ruling.faults.front().summary),
                         "Run that launch by itself, with buffers that fit it.");
        if (ruling.coverage != Coverage::Whole)
            return doubt("not_refereed", "The referee could not clear the kernel. " + ruling.covered,
                         "Find a smaller launch with smaller buffers that shows it, and run that.");
        right_ = ruling.performance;
        return std::nullopt;
    }

    Doubt seekAgreement() {
        const Performance second = rig_.once(trusted_.target, {work_, {.samples = 1}});
        right_.seconds = second.seconds;
        if (rig_.agree(work_, right_, second)) return std::nullopt;
        return doubt(
            "no_two_agree",
            formatText("Oclgrind does not side with {}, so no two unrelated drivers speak against it.",
                       trusted_.run.label),
            "Look for signed overflow, or a conversion out of range. A further driver would help to decide.");
    }

    Doubt repeat() {
        for (; repeats_.runs < repeatsOwed; ++repeats_.runs, ++repeats_.failures) {
            wrong_ = rig_.once(suspect_.target, {work_}, manner_);
            if (!isWrong(work_, right_, wrong_))
                return doubt(
                    "not_repeated",
                    "That does not happen every time, or only past a deadline that a slow device may miss.",
                    "Run it again, with a longer timeout if it was slow. A result that comes and goes may "
                    "also be failing hardware.");
        }
        const std::uint64_t group = Launch{.local = wrong_.local}.groupSize();
        if (wrong_.groupLimit > 0 && group > wrong_.groupLimit)
            return diagnosisOf({"CL_KERNEL_WORK_GROUP_SIZE", group, wrong_.groupLimit});
        const Performance unoptimised =
            rig_.once(suspect_.target, {work_, {.extraOptions = "-cl-opt-disable"}}, manner_);
        repeats_.failsUnoptimised = !rig_.agree(work_, right_, unoptimised);
        return std::nullopt;
    }

    /// An optimiser may assume that signed arithmetic never overflows, and Oclgrind does not look for that.
    Doubt ruleOutOverflow() {
        const Performance optimised = inquiry_.referee->run(work_, true);
        const bool refereeWavers = optimised.ran() && !rig_.agree(work_, right_, optimised);
        if (!refereeWavers && (repeats_.failsUnoptimised || !inquiry_.traits.mayOverflow))
            return std::nullopt;
        return doubt(
            "signed_overflow",
            "The result depends on optimisation, as it does after a signed overflow, which is undefined.",
            "Do the arithmetic in unsigned types. If the devices still differ then, it is the optimiser's "
            "fault.");
    }

    Doubt ruleOutRounding() {
        if (!inquiry_.traits.coarsestReal || !suspect_.ran()) return std::nullopt;
        if (rig_.agree(work_, right_, inquiry_.referee->run(analysis::roundedOtherwise(work_))))
            return std::nullopt;
        return doubt("ill_conditioned",
                     "But rounding alone can change this kernel's result by more than the tolerance.",
                     "Raise the tolerance, or compute it in a way that is more stable.");
    }

    [[nodiscard]] std::string launchText() const {
        const Launch* launch = work_.onlyLaunch();
        return launch ? "a global size of " + analysis::sizesText(launch->global) : "the whole scenario";
    }

    void convict() {
        const std::string kernel = work_.all<Launch>().back()->kernel;
        Failure failure{.what = wrong_.what, .cause = wrong_.cause.value_or(Cause{})};
        Scenario proof = work_;
        for (const Disagreement& each :
             wrong_.ran() ? rig_.differences(work_, right_, wrong_) : std::vector<Disagreement>{}) {
            if (failure.mismatches.empty())
                failure.what = formatText("{} is {} where it should be {}", each.first[0].where,
                                          each.first[0].actual, each.first[0].expected);
            appendAll(failure.mismatches, each.first);
            proof.steps.emplace_back(rig_.expectation(*work_.object(each.argument), right_, each.start));
        }
        if (writable(proof)) failure.scenario = writeFile(proof);
        CheckResult check{
            .id = "lab." + lowerCase(cIdentifier(kernel)),
            .claim =
                formatText("{} and Oclgrind agree on the result, and Oclgrind finds no fault in the kernel.",
                           trusted_.run.label),
            .failures = {failure},
            .repeats = repeats_,
            .options = work_.program().options,
            .driverOutput = wrong_.log,
            .about = CheckAbout{.label = "The kernel " + kernel,
                                .ability = "run the kernel " + kernel,
                                .method = "The smallest launch that shows it: " + launchText() + "."}};
        judgeByFailures(check);
        inquiry_.add({.id = suspect_.ran() ? "wrong_result" : "launch_failed",
                      .verdict = RunVerdict::DriverFault,
                      .device = suspect_.run.deviceName,
                      .index = suspect_.run.device,
                      .summary = formatText("On {}, with {}, {}. {} {}", suspect_.run.label, launchText(),
                                            failure.what, check.claim, describe(repeats_)),
                      .fix = formatText("Send the reproducer and the bundle to the driver's vendor.{}",
                                        repeats_.failsUnoptimised
                                            ? " Another version of the driver may not have the fault."
                                            : " Until then, -cl-opt-disable gets round it.")});
        suspect_.run.proof = std::move(check);
    }

    /// A report must hold all of it.
    static bool writable(const Scenario& proof) {
        return bytesWrittenOut(proof) + proof.program().source.size() <= 8 * mebi;
    }

    Inquiry& inquiry_;
    Rig& rig_;
    Witness& suspect_;
    const Witness& trusted_;
    Scenario work_;
    Rig::Manner manner_;
    /// On the smallest launch: the referee's, and the suspect's.
    Performance right_;
    Performance wrong_;
    Repeats repeats_;
};

}  // namespace

std::optional<RunDiagnosis> crossExamine(Inquiry& inquiry, Witness& suspect, const Witness& trusted) {
    return Examiner(inquiry, suspect, trusted).examine();
}

}  // namespace clscope::lab
