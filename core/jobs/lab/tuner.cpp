// The quickest variant on one device, of those whose output is right.

#include "core/analysis/runs/tuning.h"
#include "core/jobs/lab/inquiry.h"
#include "core/scenario/fit.h"

namespace clscope::lab {
namespace {

using namespace scenario;

constexpr std::size_t mostFinalists = 3;
constexpr std::uint64_t samplesEach = 7;

struct Entry {
    VariantRun run;
    Scenario work;
};

class Tuner {
public:
    Tuner(Inquiry& inquiry, Witness& witness) : inquiry_(inquiry), witness_(witness), run_(witness.run) {
        const auto sound =
            std::ranges::find(inquiry.witnesses, true, [](const Witness& each) { return each.run.agrees; });
        if (witness.ran()) right_ = witness.result;
        if (!right_ && sound != inquiry.witnesses.end()) right_ = sound->result;
    }

    void tune() {
        const auto combinations = inquiry_.plan.combinations();
        for (const Variant& macros : *combinations) enter(macros);
        sweep();
        if (!inquiry_.cancelled()) decide();
        for (const Entry& each : entries_) run_.variants.push_back(each.run);
    }

private:
    void enter(Variant variant) {
        const auto made = inquiry_.plan.caseFor(variant);
        if (!made) {
            entries_.push_back(
                {.run = {.variant = variant, .state = RunState::CannotLaunch, .detail = made.error()}});
            return;
        }
        const Device& device = witness_.target.device;
        Scenario work = workOn(device, *made);
        Launch* launch = work.onlyLaunch();
        std::vector<Numbers> groups;
        if (inquiry_.plan.spec().tunesLocal) groups.emplace_back();
        appendOnce(groups, launch ? launch->local : Numbers{});
        for (const Numbers& group :
             inquiry_.plan.spec().tunesLocal
                 ? analysis::groupsToTry(launch->global,
                                         device.number("CL_DEVICE_MAX_WORK_GROUP_SIZE").value_or(1))
                 : std::vector<Numbers>{})
            appendOnce(groups, group);
        for (const Numbers& group : groups) {
            variant.local = group;
            if (launch) launch->local = group;
            Entry& entry = entries_.emplace_back(Entry{{variant}, work});
            if (const auto excess = excessOf(device, work))
                settle(inquiry_.machine.host, {.done = true, .excess = excess}, entry.run.state,
                       entry.run.detail);
        }
    }

    Rig::Manner manner(const std::string& activity, std::size_t total) {
        const double usual = inquiry_.rig.settings().deadlines.work;
        const auto progress = [this, activity, total](std::size_t done) {
            inquiry_.step({activity + " on " + run_.label, done, total});
        };
        progress(0);
        return {.deadline = std::min(usual, (usual / 3) + (100 * run_.seconds.value_or(usual))),
                .goesOn = true,
                .onProgress = progress};
    }

    [[nodiscard]] std::string flawOf(const Scenario& work, const Performance& result) const {
        if (!result.strays.empty()) return formatText("It writes outside {}.", result.strays.begin()->first);
        if (result.missed()) return sentenceOf(*result.cause, result.what);
        for (const Create* object : work.all<Create>()) {
            if (result.outputs.contains(object->name) &&
                object->bytes() != inquiry_.work().object(object->name)->bytes())
                return formatText("{} has another size, so it cannot be verified.", object->name);
        }
        const auto differences = inquiry_.rig.differences(work, *right_, result);
        if (differences.empty()) return {};
        return formatText("{} of {} of {} differ.", formatCount(differences[0].count),
                          counted(differences[0].total, "value"), differences[0].argument);
    }

    void sweep() {
        std::vector<Entry*> tried;
        std::vector<Work> works;
        for (Entry& each : entries_) {
            if (each.run.state != RunState::Skipped) continue;
            tried.push_back(&each);
            works.push_back({each.work, {.guarded = witness_.guarded, .samples = samplesEach}});
        }
        const auto done = inquiry_.rig.perform(witness_.target, works, manner("Tuning", works.size()));
        for (std::size_t i = 0; i < done.size(); ++i) {
            VariantRun& run = tried[i]->run;
            settle(inquiry_.machine.host, done[i], run.state, run.detail);
            if (!done[i].ran()) continue;
            if (!right_) right_ = done[i];
            run.detail = flawOf(tried[i]->work, done[i]);
            run.agrees = run.detail.empty();
            if (run.agrees && !done[i].seconds.empty()) run.seconds = analysis::medianOf(done[i].seconds);
        }
    }

    /// The quickest of a sweep were also the luckiest, so they are timed afresh, in turns with the baseline.
    std::vector<std::vector<double>> race(const std::vector<Entry*>& runners) {
        const std::size_t rounds = *runners[0]->run.seconds > 0.5 ? 5 : 9;
        std::vector<Work> works;
        works.reserve(rounds * runners.size());
        for (std::size_t i = 0; i < rounds * runners.size(); ++i)
            works.push_back({runners[i % runners.size()]->work, {.samples = samplesEach}});
        const auto done =
            inquiry_.rig.perform(witness_.target, works, manner("Timing the quickest again", works.size()));
        std::vector<std::vector<double>> times(runners.size());
        for (std::size_t i = 0; i < done.size(); ++i) {
            Entry& entry = *runners[i % runners.size()];
            if (done[i].seconds.empty() || !flawOf(entry.work, done[i]).empty()) {
                reject(entry, "It was right at first, but not every time.");
            } else {
                times[i % runners.size()].push_back(analysis::medianOf(done[i].seconds));
            }
        }
        return times;
    }

    static void reject(Entry& entry, std::string why) {
        entry.run.agrees = false;
        entry.run.seconds.reset();
        entry.run.detail = std::move(why);
    }

    /// A race may give the right output by luck.
    bool isClean(Entry& entry) {
        if (!inquiry_.referee || inquiry_.kernelIsFaulty() ||
            entry.work == workOn(witness_.target.device, inquiry_.base))
            return true;
        const Ruling ruling = inquiry_.referee->watch(entry.work);
        if (!ruling.faults.empty()) reject(entry, ruling.faults.front().summary);
        return ruling.faults.empty();
    }

    void decide() {
        std::vector<Entry*> runners;
        for (Entry& each : entries_) {
            if (each.run.seconds) runners.push_back(&each);
        }
        if (runners.empty()) return;
        const auto byTime = [](const Entry* each) { return each->run.seconds; };
        std::ranges::sort(runners.begin() + 1, runners.end(), {}, byTime);
        runners.resize(std::min(runners.size(), mostFinalists + 1));
        const auto times = runners.size() > 1 ? race(runners) : std::vector<std::vector<double>>(1);
        std::vector<std::size_t> order;
        for (std::size_t i = 0; i < runners.size(); ++i) {
            if (runners[i]->run.agrees && !times[i].empty())
                runners[i]->run.seconds = analysis::medianOf(times[i]);
            if (runners[i]->run.agrees && i > 0) order.push_back(i);
        }
        if (!runners[0]->run.agrees) {
            decide();
            return;
        }
        std::ranges::sort(order, {}, [&](std::size_t i) { return byTime(runners[i]); });
        run_.baseline = run_.best = runners[0]->run;
        for (const std::size_t i : order) {
            const auto gain = analysis::gainOf(times[0], times[i]);
            if (!gain || !isClean(*runners[i])) continue;
            run_.best = runners[i]->run;
            run_.gain = gain;
            return;
        }
    }

    Inquiry& inquiry_;
    const Witness& witness_;
    DeviceRun& run_;
    /// What every variant must give.
    std::optional<Performance> right_;
    std::vector<Entry> entries_;
};

}  // namespace

void tune(Inquiry& inquiry, Witness& witness) {
    // A simulator's times mean nothing, and a wrong result is not worth having sooner.
    const bool wrong = witness.ran() && witness.run.proof;
    if (!witness.isReferee() && !wrong && witness.run.state != RunState::Skipped)
        Tuner(inquiry, witness).tune();
}

}  // namespace clscope::lab
