// Commands are timed by events on queues whose profiling the layer turns on, unseen by the program.
// An event can cost as much as a small launch, so a flood of commands is sampled.

#include <atomic>
#include <deque>
#include <map>

#include "core/device/layer/parts.h"

namespace clscope::layer {
namespace {

/// One command may be timed for each interval that passes, and unused ones add up to a burst.
constexpr Word intervalNanoseconds = 500'000;
constexpr Word burst = 1000;
/// The first few of each kernel and size are timed regardless, so that a rare, long one is not missed.
constexpr std::uint8_t timedAtFirst = 3;
constexpr std::size_t mostAwaited = 20'000;

using Properties = std::vector<cl_queue_properties>;

struct Timer {
    struct Seen {
        Word shape = 0;
        std::uint8_t times = 0;
    };
    struct Awaited {
        cl_event event;
        Word ticket;
    };

    std::mutex mutex;
    /// The time up to which intervals have been used.
    Word spent = 0;
    std::array<Seen, 1021> seen{};
    Word tickets = 0;
    std::map<cl_command_queue, std::deque<Awaited>> awaited;
    std::atomic<std::size_t> awaitedCount = 0;
    /// A driver may call back into the program from anywhere, so no lock is held while it is asked.
    std::atomic<bool> collecting = false;
    /// The queues whose profiling is ours, with the properties that the program gave.
    std::map<cl_command_queue, Properties> secret;
};

std::optional<Properties> secretOf(cl_command_queue queue) {
    auto& timer = stateOf<Timer>();
    const std::scoped_lock lock(timer.mutex);
    const auto found = timer.secret.find(queue);
    return found == timer.secret.end() ? std::nullopt : std::optional(found->second);
}

void makeQueue(Invocation& call) {
    Arguments changed = call.arguments;
    Properties given;
    Properties ours;
    Word flags = call.arguments[2];
    if (call.is(Call::clCreateCommandQueueWithProperties)) {
        flags = 0;
        for (const auto* each = call.as<const cl_queue_properties*>(2); each && *each != 0; each += 2) {
            given.insert(given.end(), each, each + 2);
            if (*each == CL_QUEUE_PROPERTIES) flags = each[1];
            if (*each != CL_QUEUE_PROPERTIES) ours.insert(ours.end(), each, each + 2);
        }
        if (call.arguments[2] != 0) given.push_back(0);
        ours.insert(ours.end(), {CL_QUEUE_PROPERTIES, flags | CL_QUEUE_PROFILING_ENABLE, 0});
    }
    changed[2] = ours.empty() ? flags | CL_QUEUE_PROFILING_ENABLE : toWord(ours.data());
    if ((flags & (CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_ON_DEVICE)) == 0) call.make(changed);
    const bool isSecret = call.result != 0;
    if (!isSecret) call.make(call.arguments);

    auto& timer = stateOf<Timer>();
    const std::scoped_lock lock(timer.mutex);
    timer.secret.erase(fromWord<cl_command_queue>(call.result));
    if (isSecret) timer.secret[fromWord<cl_command_queue>(call.result)] = given;
}

void answerAboutQueue(Invocation& call) {
    const auto given = secretOf(call.as<cl_command_queue>(0));
    if (!given || call.arguments[1] != CL_QUEUE_PROPERTIES_ARRAY) {
        call.make(call.arguments);
        auto* flags = call.as<cl_command_queue_properties*>(3);
        if (given && call.arguments[1] == CL_QUEUE_PROPERTIES && call.status == CL_SUCCESS && flags)
            *flags &= ~cl_command_queue_properties{CL_QUEUE_PROFILING_ENABLE};
        return;
    }
    // Asked only for the size, the driver says whether it knows the question.
    call.make({call.arguments[0], call.arguments[1], 0, 0, call.arguments[4]});
    const std::size_t size = given->size() * sizeof(cl_queue_properties);
    if (call.arguments[3] != 0 && call.arguments[2] < size) call.status = CL_INVALID_VALUE;
    call.result = toWord(call.status);
    if (call.status != CL_SUCCESS) return;
    if (call.arguments[3] != 0) std::ranges::copy(*given, call.as<cl_queue_properties*>(3));
    if (call.arguments[4] != 0) *call.as<std::size_t*>(4) = size;
}

Word shapeOf(const Invocation& call) {
    constexpr Word mixer = 0x9E3779B97F4A7C15U;
    Word shape = (toWord(call.function.call) * mixer) + call.arguments[1];
    const auto* global = call.is(Call::clEnqueueNDRangeKernel) ? call.as<const std::size_t*>(4) : nullptr;
    // By powers of two, or a solver whose launches shrink a step at a time would have every one timed.
    for (std::size_t d = 0; global && d < std::min<Word>(call.arguments[2], 3); ++d)
        shape = (shape * mixer) + toWord(std::bit_width(global[d]));
    return shape;
}

/// Returns whether it has ended, well or not.
bool writeTimes(const Timer::Awaited& command) {
    cl_int status = CL_INVALID_EVENT;
    next().clGetEventInfo(command.event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
    if (status > CL_COMPLETE) return false;
    const auto time = [&](cl_profiling_info name) -> Word {
        return askFor<cl_ulong>(next().clGetEventProfilingInfo, command.event, name);
    };
    if (status == CL_COMPLETE)
        write(record::Entry::Timing, 0,
              std::array{command.ticket, time(CL_PROFILING_COMMAND_QUEUED), time(CL_PROFILING_COMMAND_START),
                         time(CL_PROFILING_COMMAND_END), now()});
    next().clReleaseEvent(command.event);
    return true;
}

}  // namespace

bool makeWithProfiling(Invocation& call) {
    if (call.is(Call::clCreateCommandQueue, Call::clCreateCommandQueueWithProperties)) {
        makeQueue(call);
    } else if (call.is(Call::clGetCommandQueueInfo)) {
        answerAboutQueue(call);
    } else if (call.is(Call::clGetEventProfilingInfo) && call.arguments[0] != 0 &&
               secretOf(askFor<cl_command_queue>(next().clGetEventInfo, call.as<cl_event>(0),
                                                 CL_EVENT_COMMAND_QUEUE))) {
        call.status = CL_PROFILING_INFO_NOT_AVAILABLE;
        call.result = toWord(call.status);
    } else {
        return false;
    }
    return true;
}

bool isWorthTiming(const Invocation& call, Word time) {
    if (call.is(Call::clEnqueueMarker, Call::clEnqueueMarkerWithWaitList, Call::clEnqueueBarrierWithWaitList))
        return false;
    const Word shape = shapeOf(call);
    auto& timer = stateOf<Timer>();
    const std::scoped_lock lock(timer.mutex);
    if (timer.awaitedCount >= mostAwaited) return false;
    Timer::Seen& seen = timer.seen[shape % timer.seen.size()];
    if (seen.shape != shape) seen = {shape, 0};
    if (seen.times < timedAtFirst) {
        ++seen.times;
        return true;
    }
    if (timer.spent + intervalNanoseconds > time) return false;
    timer.spent =
        std::max(timer.spent, time - std::min(time, burst * intervalNanoseconds)) + intervalNanoseconds;
    return true;
}

Word awaitTimes(cl_command_queue queue, cl_event event) {
    auto& timer = stateOf<Timer>();
    const std::scoped_lock lock(timer.mutex);
    timer.awaited[queue].push_back({event, ++timer.tickets});
    ++timer.awaitedCount;
    return timer.tickets;
}

void collectTimes() {
    auto& timer = stateOf<Timer>();
    if (timer.awaitedCount == 0 || timer.collecting.exchange(true)) return;
    std::unique_lock lock(timer.mutex);
    for (auto queue = timer.awaited.begin(); queue != timer.awaited.end();) {
        auto& commands = queue->second;
        for (; !commands.empty(); commands.pop_front(), --timer.awaitedCount) {
            const Timer::Awaited oldest = commands.front();
            lock.unlock();
            const bool ended = writeTimes(oldest);
            lock.lock();
            if (!ended) break;
        }
        queue = commands.empty() ? timer.awaited.erase(queue) : std::next(queue);
    }
    timer.collecting = false;
}

}  // namespace clscope::layer
