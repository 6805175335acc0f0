#include "core/jobs/lab/referee.h"

#include "core/analysis/runs/reduction.h"
#include "core/analysis/runs/unset_values.h"
#include "core/catalog/claims.h"
#include "core/host/supervisor/survey_driver.h"
#include "core/os/files.h"

namespace clscope::lab {
namespace {

using namespace scenario;

/// Unoptimised code makes just the accesses that the source does, in its lines.
const Handling asWritten{.extraOptions = "-cl-opt-disable", .fallbackGroup = 64};

/// To find races, Oclgrind keeps 48 bytes for each byte of a buffer.
bool fitsRaceCheck(const Scenario& work) {
    return work.memoryBytes() <= std::min(24 * mebi, os::availableMemory().value_or(4 * gibi) / 128);
}

std::string libraryBesideProgram(const os::Environment& environment) {
    for (const std::string& folder : split(os::variable(environment, "PATH"), ":")) {
        if (!os::exists(folder + "/oclgrind")) continue;
        const std::string prefix = os::parentFolder(os::parentFolder(os::realPath(folder + "/oclgrind")));
        for (const char* place : {"lib/oclgrind", "lib", "lib64"}) {
            for (const char* suffix : {"so", "dylib"}) {
                if (std::string path = formatText("{}/{}/liboclgrind-rt-icd.{}", prefix, place, suffix);
                    os::exists(path))
                    return path;
            }
        }
    }
    return {};
}

std::optional<Target> oclgrindIn(const Report& report) {
    for (std::size_t i = 0; i < report.devices.size(); ++i) {
        if (isOclgrind(report.platformOf(report.devices[i]))) return supervisor::targetOf(report, i);
    }
    return std::nullopt;
}

bool isUnset(const RunDiagnosis& fault) {
    return fault.id == analysis::uninitializedRead;
}

std::uint64_t groupsOf(const Launch& launch, const Numbers& local) {
    return Launch{.local = launch.global}.groupSize() / Launch{.local = local}.groupSize();
}

std::string whyNot(const Performance& performance, const std::string& obstacle) {
    if (!obstacle.empty()) return "it cannot simulate it (" + obstacle + ")";
    if (performance.cause && performance.cause->kind == Mishap::Hung)
        return "it takes too long to simulate. A longer --timeout or smaller loops would help";
    if (performance.cause && performance.cause->kind == Mishap::NotBuilt) return "it does not build there";
    return performance.excuse ? reasonOf(*performance.excuse) : performance.what;
}

}  // namespace

bool isOclgrind(const Platform& platform) {
    return claims::name(platform) == "Oclgrind";
}

Referee::Referee(Rig& rig, Target target) : rig_(&rig), target_(std::move(target)) {
    // The limits that it claims are made up, and it keeps to none of them unless told to.
    target_.device.properties.erase("CL_DEVICE_LOCAL_MEM_SIZE");
}

std::optional<Referee> Referee::find(Rig& rig, const Report& machine) {
    auto target = oclgrindIn(machine);
    if (const std::string library = target ? "" : libraryBesideProgram(rig.settings().environment);
        !library.empty()) {
        Report own;
        assemble(own, {supervisor::surveyDriver(rig.settings(), {.library = library, .route = Route::Direct},
                                                Depth::Properties, [](const Survey& /*soFar*/) {})});
        target = oclgrindIn(own);
    }
    return target ? std::optional(Referee(rig, *target)) : std::nullopt;
}

Rig::Manner Referee::manner() const {
    const double usual = rig_->settings().deadlines.work;
    Rig::Manner manner{.deadline = std::max(usual / 4, std::min(usual, 15.0))};
    for (const auto& variable : rig_->settings().environment) {
        if (variable.first.starts_with("OCLGRIND_") && variable.first != "OCLGRIND_PCH_DIR")
            manner.environment[variable.first] = std::nullopt;
    }
    for (const char* limit : {"OCLGRIND_LOCAL_MEM_SIZE", "OCLGRIND_CONSTANT_MEM_SIZE", "OCLGRIND_MAX_WGSIZE"})
        manner.environment[limit] = "1073741824";
    return manner;
}

Performance Referee::run(const Scenario& work, bool optimised) const {
    Handling handling = asWritten;
    if (optimised) handling.extraOptions.clear();
    return rig_->once(target_, {work, handling}, manner());
}

Referee::Sight Referee::look(const Scenario& work, Checks checks) const {
    const std::string log = rig_->folder() + "/referee.log";
    Rig::Manner watching = manner();
    watching.environment["OCLGRIND_LOG"] = log;
    if (checks.races) watching.environment["OCLGRIND_DATA_RACES"] = "1";
    if (checks.unsetValues) watching.environment["OCLGRIND_UNINITIALIZED"] = "1";
    if (checks.firstAndLast) watching.environment["OCLGRIND_QUICK"] = "1";
    Sight sight{.performance = rig_->once(target_, {work, asWritten}, watching),
                .log = analysis::readRefereeLog(os::readPart(log, 0, 8 * mebi))};
    (void)os::removeFile(log);
    return sight;
}

/// Puts first the line in which the unset value is read.
void Referee::traceUnset(const Scenario& work, Checks checks, std::vector<RunDiagnosis>& faults) const {
    if (faults.empty() || !isUnset(faults.front())) return;
    checks.races = false;
    const auto traced = look(analysis::withUsesOfValues(work), checks).log.faults;
    if (traced.empty() || !isUnset(traced.front())) return;
    RunDiagnosis read = traced.front();
    read.summary = "It reads a variable or an element that was never written.";
    std::erase_if(faults,
                  [&](const RunDiagnosis& each) { return each.line == read.line && each.file == read.file; });
    faults.insert(faults.begin(), read);
}

/// Clears `checks.unsetValues` where they could not be tracked.
Referee::Sight Referee::lookForAll(const Scenario& work, Checks& checks) const {
    const Checks withoutUnset{checks.races, false, checks.firstAndLast};
    if (checks.unsetValues && !work.uses(Storage::Image)) {
        Sight sight = look(work, checks);
        traceUnset(work, checks, sight.log.faults);
        const auto& cause = sight.performance.cause;
        const bool brokeDown = !sight.log.obstacle.empty() ||
                               (cause && cause->kind == Mishap::Signalled && !sight.performance.diedBuilding);
        // Its tracking of unset values knows fewer functions than the rest of it.
        if (!brokeDown || !sight.log.faults.empty()) return sight;
        checks = withoutUnset;
    }
    Sight sight = look(work, withoutUnset);
    if (!checks.unsetValues || !sight.finished() || !sight.log.faults.empty()) return sight;
    const auto plain = analysis::withPlainPixels(analysis::withoutExpectations(work));
    Sight second = plain ? look(*plain, {false, true, checks.firstAndLast}) : Sight{};
    checks.unsetValues = second.finished() && std::ranges::all_of(second.log.faults, isUnset);
    if (!checks.unsetValues) return sight;
    traceUnset(*plain, checks, second.log.faults);
    sight.log.faults = second.log.faults;
    return sight;
}

/// Oclgrind takes a whole vector for unset when one component is, as the fourth of a colour often is.
/// Nothing where what those components hold changes the result.
std::optional<Referee::Sight> Referee::lookPastIdleComponents(const Scenario& work, Checks checks) const {
    const auto zeroed = analysis::withVectorsSet(work, 0);
    if (!zeroed) return std::nullopt;
    Sight sight = lookForAll(*zeroed, checks);
    if (!sight.finished() || !checks.unsetValues) return std::nullopt;
    for (const int value : {113, -113}) {
        const Sight other = look(*analysis::withVectorsSet(work, value), {false, false, checks.firstAndLast});
        if (!other.finished() || !other.log.faults.empty() ||
            other.performance.outputs != sight.performance.outputs)
            return std::nullopt;
    }
    return sight;
}

Ruling Referee::simulate(const Scenario& work, Checks checks) const {
    Sight sight = lookForAll(work, checks);
    if (!sight.log.faults.empty() && isUnset(sight.log.faults.front()))
        sight = lookPastIdleComponents(work, checks).value_or(sight);
    Ruling ruling{.faults = sight.log.faults, .performance = sight.performance};
    if (!sight.finished()) {
        ruling.coverage = ruling.faults.empty() ? Coverage::None : Coverage::Part;
        ruling.covered = ruling.faults.empty() ? formatText("Oclgrind has no opinion: {}.",
                                                            whyNot(sight.performance, sight.log.obstacle))
                                               : "Oclgrind watched the launch up to a fault.";
        return ruling;
    }
    const std::uint64_t groups =
        checks.firstAndLast ? groupsOf(*work.onlyLaunch(), sight.performance.local) : 1;
    ruling.coverage = groups <= 2 && checks.races && checks.unsetValues ? Coverage::Whole : Coverage::Part;
    ruling.covered =
        formatText("Oclgrind watched {}{}.",
                   groups <= 2 ? "the whole launch"
                               : formatText("the first and the last of {} work-groups", formatCount(groups)),
                   checks.unsetValues || !checks.races ? "" : ", but could not track unset values");
    return ruling;
}

Ruling Referee::watchWhole(const Scenario& work) const {
    if (!fitsRaceCheck(work))
        return {.covered = "Oclgrind has no opinion: the buffers are too large for it."};
    return simulate(work, {});
}

/// The real buffers show bad accesses, and short ones under the first groups what happens in local memory.
Ruling Referee::watchLarge(const Scenario& work) const {
    Ruling ruling = simulate(analysis::withoutExpectations(work),
                             {.races = false, .unsetValues = false, .firstAndLast = true});
    if (ruling.coverage == Coverage::None || !ruling.faults.empty()) return ruling;
    Scenario start = analysis::withoutExpectations(work);
    start.onlyLaunch()->local = ruling.performance.local;
    const Ruling small = watchWhole(analysis::withShortBuffers(analysis::firstGroups(start, 1), 128 * kibi));
    const bool fair = small.coverage != Coverage::None &&
                      std::ranges::count(small.faults, analysis::outOfBounds, &RunDiagnosis::id) == 0;
    if (fair) ruling.faults = small.faults;
    ruling.covered += fair
                          ? " With buffers so large, it looked for races and unset values in the first alone."
                          : " With buffers so large, it could not look for races or unset values.";
    return ruling;
}

Ruling Referee::watch(const Scenario& work) const {
    // A later launch would find the work of an earlier one mostly undone.
    if (!work.onlyLaunch()) return watchWhole(work);
    if (!fitsRaceCheck(work)) return watchLarge(work);
    const Launch& launch = *work.onlyLaunch();
    if (groupsOf(launch, launch.local.empty() ? Numbers{asWritten.fallbackGroup} : launch.local) <= 2)
        return watchWhole(work);

    Ruling ends = simulate(analysis::withoutExpectations(work), {.firstAndLast = true});
    const double estimate =
        ends.performance.firstSeconds * static_cast<double>(groupsOf(launch, ends.performance.local)) / 2;
    if (ends.coverage != Coverage::Part || !ends.faults.empty() || estimate > *manner().deadline / 5)
        return ends;
    const Ruling whole = watchWhole(work);
    return whole.coverage == Coverage::None ? ends : whole;
}

}  // namespace clscope::lab
