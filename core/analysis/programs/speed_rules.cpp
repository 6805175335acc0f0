#include "core/analysis/programs/judgement.h"
#include "core/base/units.h"
#include "core/catalog/claims.h"

namespace clscope::programs {
namespace {

/// Shares of the run: what is worth a note, and what a warning.
constexpr double noteworthy = 0.05;
constexpr double serious = 0.25;

class SpeedRules {
public:
    explicit SpeedRules(const Evidence& evidence) : evidence_(evidence) {}

    std::vector<Finding> run() {
        slowDevice();
        transfers();
        loneLaunches();
        rebuilds();
        for (const Process& process : evidence_.processes) leaks(process);
        return found_;
    }

private:
    [[nodiscard]] double shareOf(double seconds) const {
        return std::min(seconds / std::max(trace_.seconds, 1e-9), 1.0);
    }
    /// "1.20 s, 43 % of the run".
    [[nodiscard]] std::string stake(double seconds) const {
        const double percent = 100 * shareOf(seconds);
        return formatText("{}, {} % of the run", formatQuantity(seconds, "s"),
                          percent < 1 ? "under 1" : formatText("{:.0f}", percent));
    }
    [[nodiscard]] Severity weightOf(double seconds) const {
        return shareOf(seconds) >= serious ? Severity::Warning : Severity::Note;
    }

    void slowDevice() {
        Strings names;
        bool onlySimulated = true;
        for (const auto& [name, tally] : time_.kernels) {
            for (const ObjectRef& device : tally.launches.devices()) {
                if (!runsOnHost(*device)) return;
                onlySimulated = onlySimulated && isSimulator(*device);
                appendOnce(names, device->name());
            }
        }
        const auto& devices = evidence_.machine.devices;
        auto better = std::ranges::find_if(
            devices, [](const Device& each) { return claims::isGpu(each) && !claims::isLlvmpipe(each); });
        if (better == devices.end() && onlySimulated)
            better = std::ranges::max_element(devices, {}, [](const Device& each) {
                return std::pair(claims::isCpu(each), !claims::isLlvmpipe(each));
            });
        if (better != devices.end() && !claims::isCpu(*better) && !claims::isGpu(*better)) return;
        if (names.empty() || better == devices.end()) return;
        found_.push_back(
            {.id = "program.slow_device",
             .severity = Severity::Warning,
             .summary = formatText("Every kernel ran on {}, {}, though {} is there. {}", listed(names, 3),
                                   onlySimulated ? "a simulator" : "the processor", claims::name(*better),
                                   trace_.time.kernels
                                       ? "They took " + stake(*trace_.time.kernels) + "."
                                       : "Waiting for them took " + stake(trace_.time.waiting) + "."),
             .fix = formatText(
                 "Choose the platform \"{}\" in the program's settings. In code, look at the devices of "
                 "every platform, and not only the first one's.",
                 claims::name(evidence_.machine.platformOf(*better)))});
    }

    void transfers() {
        const double seconds = time_.copies.seconds().value_or(0);
        if (shareOf(seconds) < noteworthy || !trace_.time.kernels) return;
        const auto devices = time_.copies.devices();
        const bool shares = !devices.empty() && std::ranges::all_of(devices, [](const ObjectRef& each) {
            return runsOnHost(*each) || each->number(Fact::SharesMemory) != 0;
        });
        if (!shares && seconds < *trace_.time.kernels) return;
        found_.push_back(
            {.id = "program.transfer_bound",
             .severity = weightOf(seconds),
             .summary = formatText("Copying {} to and from the host in {} took {}. The kernels took {}.{}",
                                   formatBytes(time_.copiedBytes), counted(time_.copies.count(), "transfer"),
                                   stake(seconds), formatQuantity(*trace_.time.kernels, "s"),
                                   shares ? formatText(" {} shares the host's memory, so it needs no copy.",
                                                       devices.front()->name())
                                          : ""),
             .fix = shares
                        ? "Make the buffers with CL_MEM_ALLOC_HOST_PTR, and reach them through "
                          "clEnqueueMapBuffer instead of reading and writing them."
                        : "Keep data on the device between launches, and join small transfers. Copy from a "
                          "mapped CL_MEM_ALLOC_HOST_PTR buffer, which is quicker than ordinary memory."});
    }

    void loneLaunches() {
        constexpr std::uint64_t fewest = 100;
        constexpr double longestSmall = 200e-6;
        std::uint64_t count = 0;
        double lost = 0;
        Strings names;
        for (const auto& [name, tally] : time_.kernels) {
            if (tally.lone < fewest) continue;
            const auto lone = static_cast<double>(tally.lone);
            const double each = tally.launches.seconds().value_or(tally.loneSeconds) /
                                static_cast<double>(tally.launches.count());
            if (each > longestSmall) continue;
            count += tally.lone;
            lost += std::max(tally.loneSeconds - (tally.launches.timed() > 0 ? each * lone : 0), 0.0);
            names.push_back(name);
        }
        if (shareOf(lost) < noteworthy) return;
        found_.push_back(
            {.id = "program.waits",
             .severity = weightOf(lost),
             .summary = formatText("The program waited after each of {} small launches of {}. The round "
                                   "trips took up to {}.",
                                   formatCount(count), listed(names, 4), stake(lost)),
             .fix = "A queue keeps its order without clFinish. Wait only when the host needs a result, "
                    "and give each launch more work."});
    }

    void rebuilds() {
        double lost = 0;
        const BuildTally* worst = nullptr;
        for (const auto& [hash, build] : time_.builds) {
            lost += build.repeatSeconds;
            if (!worst || build.repeatSeconds > worst->repeatSeconds) worst = &build;
        }
        if (!worst || (worst->count < 3 && shareOf(lost) < noteworthy)) return;
        found_.push_back(
            {.id = "program.rebuilds",
             .severity = weightOf(lost),
             .summary = formatText("The same program{} was built {} times, with the same options. "
                                   "Building again took {}.",
                                   worst->kernels.empty() ? "" : ", with " + listed(worst->kernels, 3) + ",",
                                   formatCount(worst->count), stake(lost)),
             .fix = "Build it once, and keep the cl_program and its context."});
    }

    /// Objects that were made as the work went on, to its end, and never released.
    void leaks(const Process& process) {
        constexpr std::uint64_t mostWithoutLeak = 1000;
        struct Alive {
            std::uint64_t count = 0;
            std::uint64_t late = 0;
            std::uint64_t bytes = 0;
            std::set<std::uint64_t> steps;
            std::map<Call, std::uint64_t> makers;
        };
        std::map<Handle, Alive> kinds;
        for (const auto& [handle, object] : process.objects().all()) {
            if (object->released() || object->kind == Handle::Device) continue;
            // Filling buffers is no work of its own in a program that launches kernels.
            const bool byLaunches = process.launches() > 0 && object->kind != Handle::Event;
            const std::uint64_t step = byLaunches ? object->launchesBefore : object->commandsBefore;
            Alive& alive = kinds[object->kind];
            ++alive.count;
            ++alive.makers[object->maker];
            alive.late += 2 * step > (byLaunches ? process.launches() : process.commands()) ? 1U : 0U;
            alive.bytes += object->number(Fact::Size);
            if (alive.steps.size() < 10) alive.steps.insert(step);
        }
        for (const auto& [kind, alive] : kinds) {
            const std::uint64_t unlisted = process.objects().unlisted(kind);
            const std::uint64_t count = alive.count + unlisted;
            if (count <= mostWithoutLeak || alive.steps.size() < 10 || 4 * (alive.late + unlisted) < count)
                continue;
            const Call maker =
                std::ranges::max_element(alive.makers, {}, &std::pair<const Call, std::uint64_t>::second)
                    ->first;
            constexpr std::array releasers{"",        "",       "Context", "CommandQueue", "MemObject",
                                           "Program", "Kernel", "Event",   "Sampler"};
            found_.push_back(
                {.id = "program.leak",
                 .severity = Severity::Warning,
                 .summary = formatText(
                     "{} {}s from {} piled up as the work went on, and were never released.{} The calls "
                     "that made them took {}.",
                     formatCount(count), nounFor(kind), record::nameOfCall(maker),
                     alive.bytes > 0 ? formatText(" They hold {}{}.", unlisted > 0 ? "over " : "",
                                                  formatBytes(alive.bytes))
                                     : "",
                     stake(time_.inMaking.at(static_cast<std::size_t>(kind)))),
                 .fix = formatText(
                     "Call clRelease{} for each when it is no longer needed{}.",
                     releasers.at(static_cast<std::size_t>(kind)),
                     kind == Handle::Event ? ", or pass no event pointer" : ", or make them once")});
        }
    }

    const Evidence& evidence_;
    const Trace& trace_ = evidence_.trace;
    const Timesheet& time_ = evidence_.account.time;
    std::vector<Finding> found_;
};

}  // namespace

std::vector<Finding> judgeSpeed(const Evidence& evidence) {
    return SpeedRules(evidence).run();
}

}  // namespace clscope::programs
