#include "core/analysis/programs/timesheet.h"

#include <bit>

namespace clscope::programs {

Tally::Stratum& Tally::add(const ObjectRef& device, std::uint64_t size) {
    Stratum& stratum = strata_[{device.get(), std::bit_width(size)}];
    if (stratum.count++ == 0) stratum.device = device;
    return stratum;
}

std::uint64_t Tally::count() const {
    std::uint64_t all = 0;
    for (const auto& [key, stratum] : strata_) all += stratum.count;
    return all;
}

std::uint64_t Tally::timed() const {
    std::uint64_t all = 0;
    for (const auto& [key, stratum] : strata_) all += hasFalseTimer(stratum.device) ? 0 : stratum.timed;
    return all;
}

std::optional<double> Tally::seconds() const {
    std::optional<double> all;
    for (const auto& [key, each] : strata_) {
        if (each.timed > 0 && !hasFalseTimer(each.device))
            all = all.value_or(0) +
                  (each.seconds * static_cast<double>(each.count) / static_cast<double>(each.timed));
    }
    return strata_.empty() ? 0 : all;
}

std::vector<ObjectRef> Tally::devices() const {
    std::vector<ObjectRef> all;
    for (const auto& [key, stratum] : strata_) {
        if (stratum.device) appendOnce(all, stratum.device);
    }
    return all;
}

std::optional<std::size_t> Timesheet::newLane(std::string label, ObjectRef timedBy) {
    constexpr std::size_t mostLanes = 64;
    if (lanes.size() >= mostLanes) return std::nullopt;
    lanes.push_back({std::move(label), std::move(timedBy)});
    return lanes.size() - 1;
}

void Timesheet::addSpan(std::optional<std::size_t> lane, Activity activity, std::string_view name, Word start,
                        Word nanoseconds, std::uint64_t launch) {
    ++spansSeen;
    const double seconds = secondsOf(nanoseconds);
    if (!lane || (spans.size() >= mostSpans && seconds <= spans.front().seconds)) return;
    if (spans.size() >= mostSpans) {
        std::ranges::pop_heap(spans, std::greater<>(), &Span::seconds);
        spans.pop_back();
    }
    spans.push_back({.lane = *lane,
                     .activity = activity,
                     .name = std::string(name),
                     .start = secondsOf(start - std::min(start, origin)),
                     .seconds = seconds,
                     .launch = launch});
    std::ranges::push_heap(spans, std::greater<>(), &Span::seconds);
}

void Timesheet::fill(Trace& trace) const {
    const auto add = [](std::optional<double>& sum, const Tally& tally) {
        if (tally.timed() > 0) sum = sum.value_or(0) + tally.seconds().value_or(0);
    };
    for (const auto& [name, tally] : kernels) {
        if (tally.launches.count() == 0) continue;
        TracedKernel& kernel = trace.kernels.emplace_back(TracedKernel{.name = name,
                                                                       .launches = tally.launches.count(),
                                                                       .timed = tally.launches.timed(),
                                                                       .seconds = tally.launches.seconds()});
        for (const ObjectRef& device : tally.launches.devices()) appendOnce(kernel.devices, device->name());
        add(trace.time.kernels, tally.launches);
    }
    std::ranges::sort(trace.kernels, [](const TracedKernel& a, const TracedKernel& b) {
        return std::tie(b.seconds, a.name) < std::tie(a.seconds, b.name);
    });
    for (const Tally* each : {&copies, &maps, &moves}) add(trace.time.transfers, *each);
    if (trace.kernels.empty()) trace.time.kernels = 0;
    if (copies.count() + maps.count() + moves.count() == 0) trace.time.transfers = 0;
    const auto in = [&](Activity activity) { return inCalls.at(static_cast<std::size_t>(activity)); };
    trace.time.builds = in(Activity::Build);
    trace.time.waiting = in(Activity::Wait);
    trace.time.otherCalls = in(Activity::Kernel) + in(Activity::Transfer) + in(Activity::Call);

    // Only the lanes that have a span are kept, the queues before the threads.
    trace.spans = spans;
    trace.spansLeftOut = spansSeen - spans.size();
    std::erase_if(trace.spans, [&](const Span& span) { return hasFalseTimer(lanes[span.lane].timedBy); });
    std::map<std::pair<bool, std::size_t>, std::size_t> used;
    const auto keyOf = [&](const Span& span) {
        return std::pair(!lanes[span.lane].label.starts_with("Queue"), span.lane);
    };
    for (const Span& span : trace.spans) used[keyOf(span)];
    for (auto& [key, place] : used) {
        place = trace.lanes.size();
        trace.lanes.push_back(lanes[key.second].label);
    }
    for (Span& span : trace.spans) span.lane = used[keyOf(span)];
    trace.keepLongestSpans(mostSpans);
}

}  // namespace clscope::programs
