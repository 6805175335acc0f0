// A process's queues, and its time.

#include "core/analysis/programs/process.h"
#include "core/analysis/programs/transfers.h"

namespace clscope::programs {
namespace {

Queue* queueIn(const ObjectRef& object) {
    return object && object->details ? object->details->queue.get() : nullptr;
}

bool blocks(const CallMade& call) {
    const std::size_t place = transferOf(call.call).blocking;
    return call.is(Call::clFinish, Call::clWaitForEvents) || (place > 0 && call.arguments.at(place) != 0);
}

Activity activityOf(const CallMade& call) {
    if (call.is(Call::clBuildProgram, Call::clCompileProgram, Call::clLinkProgram)) return Activity::Build;
    return blocks(call) ? Activity::Wait : Activity::Call;
}

/// In a queue that is out of order, a command's end says nothing of the others.
void endUpTo(const ObjectRef& object, std::uint64_t place) {
    Queue* queue = queueIn(object);
    if (!queue) return;
    const bool inOrder = (object->number(Fact::Properties) & 1U) == 0;
    if (inOrder) queue->ended = std::max(queue->ended, place);
    if (!inOrder)
        std::erase_if(queue->lastLaunches, [&](const auto& each) { return each.second.place == place; });
}

/// Some timers stand still, count 0, 1, 2, 3, or run at another rate. None may pass the host's clock, within
/// a command or from the last one to it. A busy host hides the first, but not the second.
bool isPossible(const Queue& queue, Word start, Word end, Word began, Word now) {
    constexpr Word firstBelievedTime = 1000;
    constexpr Word jitter = 1'000'000;
    const auto mostSince = [&](Word then) { return (now - std::min(now, then)) / 20 * 21; };
    if (start < firstBelievedTime || end < start || end - start > mostSince(began)) return false;
    return queue.lastStart < firstBelievedTime ||
           end - std::min(end, queue.lastStart) <= mostSince(queue.lastBegan) + jitter;
}

}  // namespace

void Process::countCommand(Thread& thread, const CallMade& call, Word ticket) {
    const ObjectRef& object = call.objects[0];
    Queue* queue = queueIn(object);
    if (!queue || !record::nameOfCall(call.call).starts_with("clEnqueue")) return;
    Timesheet& time = account_.time;
    const ObjectRef device = object->devices().empty() ? nullptr : object->devices().front();
    ++commands_;
    Awaited command{.place = ++queue->taken, .name = record::nameOfCall(call.call), .began = call.began};
    const Object* kernel = record::isLaunch(call.call) ? call.first(Handle::Kernel) : nullptr;
    if (KernelTally* tally = kernel ? kernel->details->tally : nullptr) {
        ++launches_;
        command.stratum = &tally->launches.add(device, productOf(call.global()));
        command.name = tally->name;
        command.launch = launchNumbers_[tally];
        if (tally->groups.size() < 2) tally->groups.insert(call.local());
        queue->lastLaunches[tally] = {queue->taken, command.launch};
        ++thread.launches;
        thread.lastLaunchBegan = call.began;
        thread.lastKernel = tally;
    } else if (const Movement movement = transferOf(call.call).movement; movement != Movement::None) {
        Tally& moved =
            *std::array{&time.copies, &time.maps, &time.moves}.at(static_cast<std::size_t>(movement) - 1);
        command.stratum = &moved.add(device, bytesMovedBy(call));
        command.activity = Activity::Transfer;
        if (movement == Movement::Copy) time.copiedBytes += bytesMovedBy(call);
    }
    if (ticket == 0 || !command.stratum || awaited_.size() > 100'000) return;
    command.queue = object;
    awaited_[ticket] = command;
}

void Process::countWait(Thread& thread, const CallMade& call) {
    if (!blocks(call)) return;
    if (Queue* queue = queueIn(call.objects[0])) {
        if (call.is(Call::clFinish)) queue->ended = queue->taken;
        endUpTo(call.objects[0], queue->taken);
    }
    if (call.is(Call::clWaitForEvents)) {
        for (const Word handle : call.sizes(1)) {
            if (const ObjectRef event = objects_.find(handle, Handle::Event))
                endUpTo(event->parent, event->place);
        }
    }
    if (thread.launches == 1 && call.ended > thread.lastLaunchBegan) {
        ++thread.lastKernel->lone;
        thread.lastKernel->loneSeconds += secondsOf(call.ended - thread.lastLaunchBegan);
    }
    thread.launches = 0;
}

void Process::countBuild(const CallMade& call) {
    Program& program = *call.objects[0]->details->program;
    if (program.source.text.empty() || account_.time.builds.size() > 100'000) return;
    // By the devices' handles, so that two cards of one model are not taken for one.
    std::string devices = call.pointees[2];
    for (const ObjectRef& device : devices.empty() ? call.objects[0]->devices() : std::vector<ObjectRef>())
        devices += formatText("{} ", device->handle);
    program.build = &account_.time.builds[std::hash<std::string>()(
        formatText("{} {} {} {}", id_, devices, program.source.options, program.source.text))];
    if (program.build->count++ > 0) program.build->repeatSeconds += secondsOf(call.nanoseconds());
}

void Process::countCall(Thread& thread, const CallMade& call) {
    constexpr Word shortestShown = 50'000;
    const Activity activity = activityOf(call);
    account_.time.inCalls.at(static_cast<std::size_t>(activity)) += secondsOf(call.nanoseconds());
    if (call.nanoseconds() < shortestShown) return;
    if (!std::exchange(thread.hasLane, true))
        thread.lane = account_.time.newLane(formatText("Thread {} of process {}", call.thread + 1, id_));
    account_.time.addSpan(thread.lane, activity, record::nameOfCall(call.call), call.began,
                          call.nanoseconds());
}

void Process::takeTimes(Words words) {
    const auto entry = awaited_.extract(words[0]);
    if (!entry) return;
    const Awaited& command = entry.mapped();
    endUpTo(command.queue, command.place);
    const Word queued = words[1];
    const Word start = words[2];
    const Word end = words[3];
    const Word elapsed = words[4] - std::min(words[4], command.began);
    const ObjectRef& device = command.stratum->device;
    Queue& queue = *queueIn(command.queue);
    const bool possible = isPossible(queue, start, end, command.began, words[4]);
    queue.lastStart = start;
    queue.lastBegan = command.began;
    // A command with no time at all says nothing of the timer.
    if (device && start != 0) device->details->timerCredit += possible ? 1 : -1;
    if (!possible) return;
    ++command.stratum->timed;
    command.stratum->seconds += secondsOf(end - start);

    if (!std::exchange(queue.hasLane, true))
        queue.lane = account_.time.newLane(
            formatText("Queue {} on {}", ++account_.time.queues, device ? device->name() : "a device"),
            device);
    // A command is queued some time after its call begins, so the least lead seen is nearest to the truth.
    queue.clockLead = std::min(queue.clockLead, static_cast<std::int64_t>(queued - command.began));
    const auto waited = static_cast<std::int64_t>(start - static_cast<Word>(queue.clockLead) - command.began);
    const Word delay =
        std::min<Word>(std::max<std::int64_t>(waited, 0), elapsed - std::min(elapsed, end - start));
    account_.time.addSpan(queue.lane, command.activity, command.name, command.began + delay, end - start,
                          command.launch);
}

std::vector<Unfinished> Process::unfinished() const {
    std::vector<Unfinished> all;
    for (const auto& each : queues_) {
        const ObjectRef object = each.lock();
        if (!object) continue;
        std::map<std::uint64_t, Unfinished> inOrder;
        for (const auto& [tally, last] : queueIn(object)->lastLaunches) {
            if (last.place > queueIn(object)->ended)
                inOrder[last.place] = {tally->name, last.number,
                                       object->devices().empty() ? nullptr : object->devices().front()};
        }
        for (const auto& [place, kernel] : inOrder) all.push_back(kernel);
    }
    return all;
}

}  // namespace clscope::programs
