#include <cmath>
#include <cstring>

#include "core/base/units.h"
#include "core/device/checks/outcome.h"
#include "core/device/opencl/elements.h"
#include "core/device/opencl/session.h"
#include "core/os/parent_link.h"

namespace clscope::checks {
namespace {

using namespace opencl;

constexpr std::size_t mismatchesKept = 8;

/// An argument, made real on the device.
class Bound {
public:
    Bound(Session& session, const Argument& argument)
        : session_(session),
          argument_(argument),
          initial_(pack(argument.initial, argument.element)),
          size_(argument.count * sizeOf(argument.element)) {
        void* contents = initial_.empty() ? nullptr : initial_.data();
        if (argument.storage == Storage::Buffer) {
            memory_ = cl::Buffer(session.context(), CL_MEM_READ_WRITE | (contents ? CL_MEM_COPY_HOST_PTR : 0),
                                 size_, contents);
        } else if (argument.format) {
            const auto access = catalog::constantValue(catalog::Set::MemoryAccess, argument.access);
            memory_ = session.image(*argument.format, argument.extent, access.value_or(CL_MEM_READ_WRITE),
                                    contents);
        } else if (argument.storage == Storage::Shared) {
            shared_ = std::shared_ptr<void>(
                api().clSVMAlloc(session.context()(), CL_MEM_READ_WRITE, size_, 0),
                [context = session.context()](void* pointer) { api().clSVMFree(context(), pointer); });
            if (!shared_) throw cl::Error(CL_INVALID_VALUE, "clSVMAlloc");
            copyShared(shared_.get(), initial_.data());
        }
    }

    void passTo(cl::Kernel& kernel, cl_uint index) const {
        switch (argument_.storage) {
        case Storage::Local: kernel.setArg(index, size_, nullptr); break;
        case Storage::Scalar: kernel.setArg(index, size_, initial_.data()); break;
        case Storage::Shared:
            require(api().clSetKernelArgSVMPointer(kernel(), index, shared_.get()),
                    "clSetKernelArgSVMPointer");
            break;
        default: kernel.setArg(index, memory_);
        }
    }

    Values readBack() {
        if (argument_.low.empty()) return {};
        Bytes bytes(size_);
        if (argument_.format) {
            session_.readImage(memory_, {}, argument_.extent, bytes.data());
        } else if (shared_) {
            copyShared(bytes.data(), shared_.get());
        } else {
            session_.queue().enqueueReadBuffer(cl::Buffer(memory_(), true), CL_TRUE, 0, size_, bytes.data());
        }
        return unpack(bytes, argument_.element);
    }

private:
    void copyShared(void* to, const void* from) {
        cl_command_queue queue = session_.queue()();
        require(api().clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, shared_.get(), size_, 0,
                                      nullptr, nullptr),
                "clEnqueueSVMMap");
        std::memcpy(to, from, size_);
        require(api().clEnqueueSVMUnmap(queue, shared_.get(), 0, nullptr, nullptr), "clEnqueueSVMUnmap");
        session_.queue().finish();
    }

    Session& session_;
    const Argument& argument_;
    Bytes initial_;
    std::size_t size_;
    cl::Memory memory_;
    std::shared_ptr<void> shared_;
};

std::string shown(double value, Element element) {
    if (element == Element::Float) return formatText("{:.9g}", value);
    return element == Element::Double ? formatText("{}", value) : formatText("{:.0f}", value);
}

void compare(const Experiment& experiment, Outcome& outcome) {
    std::size_t wrong = 0;
    std::size_t total = 0;
    for (std::size_t a = 0; a < experiment.arguments.size(); ++a) {
        const Argument& argument = experiment.arguments[a];
        total += argument.low.size();
        for (std::size_t i = 0; i < argument.low.size(); ++i) {
            const double actual = outcome.actual[a][i];
            if (within(actual, argument.low[i], argument.high[i]) || ++wrong > mismatchesKept) continue;
            const std::string low = shown(argument.low[i], argument.element);
            const std::string high = shown(argument.high[i], argument.element);
            outcome.mismatches.push_back({.where = formatText("{}[{}]", argument.name, i),
                                          .expected = low == high ? low : formatText("{} to {}", low, high),
                                          .actual = shown(actual, argument.element)});
        }
    }
    if (wrong == 0) return;
    const Mismatch& first = outcome.mismatches.front();
    outcome.kind = Outcome::Kind::Wrong;
    outcome.what = formatText("{} of {} {} wrong, with no error: {} is {} where it should be {}", wrong,
                              counted(total, "value"), wrong == 1 ? "is" : "are", first.where, first.actual,
                              first.expected);
}

void judgeTimer(const std::function<cl::Event()>& launch, Outcome& outcome) {
    EventTimes times;
    for (int attempt = 0; attempt < timerAttempts; ++attempt) {
        times = Session::timesOf(launch());
        const auto secondsSince = [&](cl_ulong stamp) {
            return static_cast<double>(times.end - stamp) * 1e-9;
        };
        outcome.eventSeconds = times.end > times.start ? secondsSince(times.start) : 0;
        // Time spent waiting for a device that is busy with another program is no fault of the timer's.
        const double withWaiting = secondsSince(std::min(times.queued, times.start));
        if (times.end > times.start && withWaiting * grossTimerRatio > outcome.hostSeconds &&
            outcome.eventSeconds < outcome.hostSeconds * grossTimerRatio) {
            return;
        }
    }
    const std::string host = formatQuantity(outcome.hostSeconds, "s");
    const std::string event = formatQuantity(outcome.eventSeconds, "s");
    outcome.kind = Outcome::Kind::Wrong;
    outcome.what = formatText("the event timer gives {} for a launch that takes {}", event, host);
    outcome.mismatches.push_back({.where = "end − start",
                                  .expected = "about " + host,
                                  .actual = formatText("{} − {} ns", times.end, times.start)});
}

void launchAll(Session& session, const Experiment& experiment, const cl::Program& program,
               const std::vector<Bound>& bound, Outcome& outcome) {
    for (const Launch& launch : experiment.launches) {
        session.running(launch.kernel);
        cl::Kernel kernel(program, launch.kernel.c_str());
        for (cl_uint i = 0; i < launch.arguments.size(); ++i) bound.at(launch.arguments[i]).passTo(kernel, i);
        const auto once = [&] {
            session.running(launch.kernel);
            const Stopwatch watch;
            cl::Event event = session.launch(kernel, launch.global, launch.local);
            session.queue().finish();
            outcome.hostSeconds = watch.seconds();
            return event;
        };
        once();
        if (experiment.timed) judgeTimer(once, outcome);
    }
}

void execute(Session& session, const Experiment& experiment, const cl::Program& program, Outcome& outcome) {
    session.running(experiment.launches.empty() ? "" : experiment.launches.front().kernel);
    std::vector<Bound> bound;
    bound.reserve(experiment.arguments.size());
    for (const Argument& argument : experiment.arguments) bound.emplace_back(session, argument);

    const auto launches = [&] { launchAll(session, experiment, program, bound, outcome); };
    if (experiment.printed.empty()) {
        launches();
    } else if (const std::string text = os::captureStandardOutput(launches);
               !contains(text, experiment.printed)) {
        outcome.kind = Outcome::Kind::Wrong;
        outcome.what = formatText(R"(it prints "{}" where it should print "{}")",
                                  trimmed(text).substr(0, 200), experiment.printed);
        outcome.mismatches.push_back(
            {.where = "standard output", .expected = experiment.printed, .actual = text.substr(0, 200)});
    }
    for (Bound& each : bound) outcome.actual.push_back(each.readBack());
    if (outcome) compare(experiment, outcome);
}

}  // namespace

Outcome runExperiment(Session& session, const Experiment& experiment, const std::string& extraOptions) {
    Outcome outcome;
    try {
        const std::string options(trimmed(experiment.options + " " + extraOptions));
        const Build build = experiment.module.empty() ? session.build(experiment.source, options)
                                                      : session.buildModule(experiment.module, options);
        outcome.buildLog = build.log;
        execute(session, experiment, build.require(), outcome);
    } catch (const cl::Error& error) {
        outcome.kind =
            dynamic_cast<const BuildError*>(&error) ? Outcome::Kind::NotBuilt : Outcome::Kind::CallFailed;

        if (isShortage(error)) outcome.kind = Outcome::Kind::Shortage;
        outcome.what = describe(error);
        outcome.error = error.err();
    }
    return outcome;
}

}  // namespace clscope::checks
