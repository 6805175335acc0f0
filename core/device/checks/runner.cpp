#include "core/device/checks/runner.h"

#include <cmath>

#include "core/base/foreign_text.h"
#include "core/base/units.h"
#include "core/device/checks/device_object.h"
#include "core/os/parent_link.h"

namespace clscope::checks {
namespace {

using namespace scenario;

constexpr std::size_t mismatchesKept = 8;

std::string shown(double value, Element element) {
    if (element == Element::Float || element == Element::Half) return formatText("{:.9g}", value);
    return element == Element::Double ? formatText("{}", value) : formatText("{:.0f}", value);
}

std::string shown(const Data& data, std::uint64_t index) {
    return isReal(data.element) ? shown(data.value(index), data.element)
                                : valueText(data.at(index), data.element);
}

std::string expectedText(const Expect& step, std::uint64_t index, Element element) {
    if (step.exact()) return shown(*step.values, index);
    const std::string low = shown(step.range(index).first, element);
    const std::string high = shown(step.range(index).second, element);
    return low == high ? low : formatText("{} to {}", low, high);
}

std::optional<Pictures> picturesOf(const Create& image, const Expect& step, const Data& actual) {
    constexpr std::uint64_t mostBytes = 64 * 64 * 4;
    if (image.format != ImageFormat{"CL_RGBA", "CL_UNORM_INT8"} || actual.element != Element::UChar ||
        !step.values || actual.count() > mostBytes)
        return std::nullopt;
    Pictures pictures{.width = image.extent.at(0)};
    for (std::uint64_t i = 0; i < actual.count(); ++i) {
        pictures.expected.push_back(step.values->at(i));
        pictures.actual.push_back(actual.at(i));
    }
    return pictures;
}

class Runner {
public:
    Runner(opencl::Session& session, const Scenario& work, const std::string& extraOptions, Outcome& outcome)
        : session_(session), work_(work), extraOptions_(extraOptions), outcome_(outcome) {}

    void operator()(const Build& step) {
        const std::string options(trimmed(step.options + " " + extraOptions_));
        const opencl::Build build = step.module.empty() ? session_.build(step.source, options)
                                                        : session_.buildModule(step.module, options);
        outcome_.buildLog = build.log;
        program_ = build.require();
    }

    void operator()(const Create& step) {
        const auto launches = work_.all<Launch>();
        session_.running(launches.empty() ? "" : launches.front()->kernel);
        objects_.try_emplace(step.name, session_, step);
    }

    void operator()(const Launch& step) {
        session_.running(step.kernel);
        cl::Kernel kernel(program_, step.kernel.c_str());
        for (cl_uint i = 0; i < step.arguments.size(); ++i) objects_.at(step.arguments[i]).passTo(kernel, i);
        const auto once = [&] {
            session_.running(step.kernel);
            const opencl::Stopwatch watch;
            cl::Event event = session_.launch(kernel, step.global, step.local);
            session_.queue().finish();
            outcome_.hostSeconds = watch.seconds();
            return event;
        };
        if (step.prints.empty()) {
            once();
        } else {
            judgeText(step.prints, os::captureStandardOutput(once));
        }
        if (step.timed && outcome_) judgeTimer(once);
    }

    void operator()(const Expect& step) {
        const Create& object = *work_.object(step.name);
        const Data& actual = outcome_.actual.emplace(objects_.at(step.name).readBack());
        if (auto pictures = picturesOf(object, step, actual)) outcome_.pictures = std::move(pictures);
        const std::uint64_t count = actual.count();
        std::size_t wrong = 0;
        bool untouched = object.data.has_value();
        for (std::uint64_t i = 0; i < count; ++i) {
            untouched = untouched && actual.at(i) == object.data->at(i);
            if (step.accepts(actual, i) || ++wrong > mismatchesKept) continue;
            outcome_.mismatches.push_back({.where = formatText("{}[{}]", step.name, i),
                                           .expected = expectedText(step, i, actual.element),
                                           .actual = shown(actual, i)});
        }
        if (wrong == 0) return;
        const Mismatch& first = outcome_.mismatches.front();
        fail(untouched ? Mishap::NotRun : Mishap::Wrong,
             formatText("{} of {} {} wrong, with no error: {} is {} where it should be {}", wrong,
                        counted(count, "value"), wrong == 1 ? "is" : "are", first.where, first.actual,
                        first.expected));
        if (untouched || step.accepts(actual, 0)) return;
        if (!step.measure.empty() && std::isfinite(actual.value(0)))
            outcome_.measured[step.measure] = actual.value(0);
        if (!step.fault.empty())
            outcome_.what = replaced(step.fault, "{actual}",
                                     isSigned(actual.element) ? first.actual : formatCount(actual.at(0)));
    }

private:
    void fail(Mishap kind, std::string what) {
        outcome_.cause = {.kind = kind};
        outcome_.what = std::move(what);
    }

    void judgeText(const std::string& wanted, const std::string& text) {
        if (contains(text, wanted)) return;
        const std::string start = shortened(validUtf8(text), 200);
        fail(text.empty() ? Mishap::Silent : Mishap::Wrong,
             formatText(R"(it prints "{}" where it should print "{}")", trimmed(start), wanted));
        outcome_.mismatches.push_back({.where = "standard output", .expected = wanted, .actual = start});
    }

    void judgeTimer(const std::function<cl::Event()>& launch) {
        opencl::EventTimes times;
        for (int attempt = 0; attempt < timerAttempts; ++attempt) {
            times = opencl::Session::timesOf(launch());
            const auto secondsSince = [&](cl_ulong stamp) {
                return static_cast<double>(times.end - stamp) * 1e-9;
            };
            outcome_.eventSeconds = times.end > times.start ? secondsSince(times.start) : 0;
            // Time spent waiting for a device that is busy with another program is no fault of the timer's.
            const double withWaiting = secondsSince(std::min(times.queued, times.start));
            if (times.end > times.start && withWaiting * grossTimerRatio > outcome_.hostSeconds &&
                outcome_.eventSeconds < outcome_.hostSeconds * grossTimerRatio) {
                return;
            }
        }
        const std::string host = formatQuantity(outcome_.hostSeconds, "s");
        fail(Mishap::Wrong, formatText("the event timer gives {} for a launch that takes {}",
                                       formatQuantity(outcome_.eventSeconds, "s"), host));
        outcome_.mismatches.push_back({.where = "end − start",
                                       .expected = "about " + host,
                                       .actual = formatText("{} − {} ns", times.end, times.start)});
    }

    opencl::Session& session_;
    const Scenario& work_;
    const std::string& extraOptions_;
    Outcome& outcome_;
    cl::Program program_;
    Dictionary<DeviceObject> objects_;
};

}  // namespace

Outcome runScenario(opencl::Session& session, const Scenario& work, const std::string& extraOptions) {
    Outcome outcome;
    try {
        Runner runner(session, work, extraOptions, outcome);
        for (std::size_t step = 0; step < work.steps.size() && outcome; ++step) {
            outcome.step = step;
            std::visit(runner, work.steps[step]);
        }
    } catch (const cl::Error& error) {
        outcome.cause = opencl::causeOf(error);
        outcome.what = opencl::describe(error);
    }
    return outcome;
}

}  // namespace clscope::checks
