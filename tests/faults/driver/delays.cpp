// A sound driver whose commands are slow to start or to end, as on a remote or time-sliced GPU.

#include <chrono>
#include <thread>

#include "tests/faults/driver/entries.h"
#include "tests/faults/driver/script.h"
#include "tests/faults/known_answers.h"

namespace clscope::faults {
namespace {

/// The entries that the delays wrap.
cl_icd_dispatch& undelayed() {
    static cl_icd_dispatch table{};
    return table;
}

std::chrono::nanoseconds delay() {
    const std::chrono::duration<double> seconds(has("long_delay") ? longDelaySeconds : delaySeconds);
    return std::chrono::round<std::chrono::nanoseconds>(seconds);
}

template <auto Entry, class... Arguments>
cl_int enqueuedLate(Arguments... arguments) {
    std::this_thread::sleep_for(delay());
    return (undelayed().*Entry)(arguments...);
}

cl_int finishedLate(cl_command_queue queue) {
    const cl_int status = undelayed().clFinish(queue);
    std::this_thread::sleep_for(delay());
    return status;
}

cl_int endedLate(cl_event event, cl_profiling_info name, std::size_t room, void* value, std::size_t* size) {
    const cl_int status = undelayed().clGetEventProfilingInfo(event, name, room, value, size);
    if (status == CL_SUCCESS && value && name == CL_PROFILING_COMMAND_END)
        *static_cast<cl_ulong*>(value) += delay().count();
    return status;
}

}  // namespace

void installDelays(cl_icd_dispatch& table) {
    undelayed() = table;
    if (has("slow_enqueue") || has("slow_event")) {
        table.clEnqueueNDRangeKernel = enqueuedLate<&cl_icd_dispatch::clEnqueueNDRangeKernel>;
        table.clEnqueueReadBuffer = enqueuedLate<&cl_icd_dispatch::clEnqueueReadBuffer>;
        table.clEnqueueWriteBuffer = enqueuedLate<&cl_icd_dispatch::clEnqueueWriteBuffer>;
    }
    if (has("slow_event")) table.clGetEventProfilingInfo = endedLate;
    if (has("slow_finish")) table.clFinish = finishedLate;
}

}  // namespace clscope::faults
