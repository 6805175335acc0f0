#include "core/base/foreign_text.h"
#include "core/device/checks/runner.h"
#include "core/device/lab/lab.h"
#include "core/os/blobs.h"
#include "core/os/files.h"
#include "core/os/parent_link.h"
#include "core/scenario/compose.h"
#include "core/scenario/file.h"

namespace clscope::lab {
namespace {

using namespace scenario;
using checks::DeviceObject;
using checks::Runner;

/// No further sample is taken after this long.
constexpr double samplingSeconds = 0.2;

/// The largest group of at most `most` work-items that divides the launch, as square as it can be.
Numbers groupWithin(const Numbers& global, std::uint64_t most) {
    Numbers local(global.size(), 1);
    for (bool grew = true; grew;) {
        grew = false;
        for (std::size_t i = 0; i < global.size(); ++i) {
            std::uint64_t factor = 2;
            while (factor <= most && global[i] % (local[i] * factor) != 0) ++factor;
            if (factor > most) continue;
            local[i] *= factor;
            most /= factor;
            grew = true;
        }
    }
    return local;
}

/// A driver that got a sub-buffer's place wrong would make a sound kernel seem to stray.
bool guardsWork(opencl::Session& session) {
    static const bool work = [&] {
        const Scenario probe =
            compose({.source = "__kernel void k(__global uint* v) { v[1] = v[0]; }"},
                    {{input("v", Element::UInt, {7, 0}).create, between("v", Element::UInt, {7, 7}, {7, 7})}},
                    {{.kernel = "k", .global = {1}, .local = {1}}});
        Runner runner(session, probe, {.guarded = true, .loud = {"v"}});
        return runner.run() && runner.objects().at("v").isGuarded() && !runner.objects().at("v").strayWrite();
    }();
    return work;
}

class Performer {
public:
    Performer(opencl::Session& session, const Scenario& work, Handling handling, const opencl::Send& send)
        : session_(session), work_(work), handling_(std::move(handling)), send_(send) {}

    Performance perform(const std::string& folder) {
        Runner runner(session_, work_, handling_, std::bind_front(&Performer::groupFor, this));
        checks::Outcome outcome;
        const std::string printed = os::captureStandardOutput([&] { outcome = runner.run(); });
        result_.done = true;
        result_.printed = shortened(validUtf8(printed), 2 * kibi);
        result_.cause = outcome.cause;
        result_.what = outcome.what;
        result_.firstSeconds = outcome.hostSeconds;
        if (outcome.is(Mishap::NotBuilt)) result_.log = outcome.buildLog;
        if (!result_.ran()) return result_;
        try {
            for (const auto& [name, object] : runner.objects()) examine(*work_.object(name), object, folder);
            if (result_.strays.empty() && !result_.excess) os::captureStandardOutput([&] { sample(runner); });
        } catch (const cl::Error& error) {
            result_.cause = opencl::causeOf(error);
            result_.what = opencl::describe(error);
        }
        return result_;
    }

private:
    Numbers groupFor(const cl::Kernel& kernel, const Launch& step) {
        result_.groupLimit = session_.groupLimit(kernel);
        result_.local = step.local.empty() ? groupByDefault(kernel, step) : step.local;
        const auto used = opencl::queryNumber(session_.workGroupGetter(kernel, CL_KERNEL_LOCAL_MEM_SIZE),
                                              catalog::Layout::ULong);
        const auto offered = session_.device().number("CL_DEVICE_LOCAL_MEM_SIZE");
        if (used && offered && used > offered) {
            result_.excess = {.property = "CL_DEVICE_LOCAL_MEM_SIZE", .asked = *used, .allowed = *offered};
            // What a driver should answer. Some abort instead.
            throw cl::Error(CL_OUT_OF_RESOURCES, "clEnqueueNDRangeKernel");
        }
        send_(result_);
        return result_.local;
    }

    [[nodiscard]] Numbers groupByDefault(const cl::Kernel& kernel, const Launch& step) const {
        std::array<std::size_t, 3> required{};
        session_.workGroupGetter(kernel, CL_KERNEL_COMPILE_WORK_GROUP_SIZE)(sizeof required, required.data(),
                                                                            nullptr);
        if (required[0] > 0) return {required.begin(), required.begin() + std::ssize(step.global)};
        // Where groups of 1 are all that a device takes, PoCL 3.1 aborts on choosing.
        if (session_.device().number("CL_DEVICE_MAX_WORK_GROUP_SIZE") == 1U)
            return groupWithin(step.global, 1);
        return handling_.fallbackGroup > 0 ? groupWithin(step.global, handling_.fallbackGroup) : Numbers{};
    }

    void examine(const Create& step, const DeviceObject& object, const std::string& folder) {
        result_.guarded = result_.guarded || object.isGuarded();
        if (const auto stray = object.strayWrite()) result_.strays[step.name] = *stray;
        if (!handling_.collects || !step.isMemory() || step.count() == 0 || step.access == "CL_MEM_READ_ONLY")
            return;
        bool untouched = step.data.has_value();
        std::uint64_t digest = step.count();
        object.readBack(0, step.count(), [&](std::uint64_t first, const Data& piece) {
            session_.running(step.name);
            untouched = untouched && piece == step.data->piece(first, pieceLength);
            digest =
                (digest * 0x9E3779B97F4A7C15U) + std::hash<std::string>()(std::get<std::string>(piece.form));
        });
        if (untouched) return;
        const std::string& name = result_.outputs[step.name] = formatText("{:016x}", digest);
        if (os::exists(folder + "/" + name)) return;
        const auto written = os::writeInPieces(folder + "/" + name, [&](const os::Append& append) {
            object.readBack(0, step.count(), [&](std::uint64_t /*first*/, const Data& piece) {
                session_.running(step.name);
                append(std::get<std::string>(piece.form));
            });
        });
        if (written) return;
        result_.cause = {.kind = Mishap::Absent};
        result_.what = written.error().substr(0, written.error().size() - 1);
    }

    void sample(Runner& runner) {
        Strings changed;
        for (const auto& output : result_.outputs) changed.push_back(output.first);
        const opencl::Stopwatch watch;
        while (result_.seconds.size() < handling_.samples && watch.seconds() < samplingSeconds &&
               !work_.all<Launch>().empty())
            result_.seconds.push_back(runner.timeAgain(changed));
    }

    opencl::Session& session_;
    const Scenario& work_;
    Handling handling_;
    const opencl::Send& send_;
    Performance result_;
};

}  // namespace

Performance perform(opencl::Session& session, const Perform& request, const Take& take,
                    const opencl::Send& send) {
    const auto beside = [&](const std::string& name) {
        const FilePart& part = request.files.at(name);
        return os::openBlob(part.path).map([&](const Blob& whole) {
            const auto read = [whole, start = part.start](std::uint64_t at, std::size_t count) {
                return whole.read(start + at, count);
            };
            return Blob{
                .size = whole.size - std::min(whole.size, part.start), .read = read, .path = whole.path};
        });
    };
    const auto file = readFile(take.scenario, beside, Use::Own);
    if (!file) return {.done = true, .cause = Cause{.kind = Mishap::Absent}, .what = file.error()};
    Handling handling = take.handling;
    handling.guarded = handling.guarded && guardsWork(session);
    return Performer(session, file->cases.front().scenario, handling, send).perform(request.folder);
}

}  // namespace clscope::lab
