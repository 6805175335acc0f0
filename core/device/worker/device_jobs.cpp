#include "core/catalog/tasks.h"
#include "core/device/bench/bench.h"
#include "core/device/checks/checks.h"
#include "core/device/worker/jobs.h"

namespace clscope::worker {
namespace {

using namespace opencl;

struct NoSession {
    std::string why;
    /// Whether a correct driver could not have done this.
    bool fault = false;
};

tl::expected<Session, NoSession> openSession(const Target& target, const Send& send) {
    const auto refuse = [](std::string why, bool fault = false) {
        return tl::make_unexpected(NoSession{.why = std::move(why), .fault = fault});
    };
    if (target.device.flag("CL_DEVICE_AVAILABLE") == false)
        return refuse("The device says that it is not available.");
    if (target.device.flag("CL_DEVICE_COMPILER_AVAILABLE") == false)
        return refuse("The device has no compiler.");
    const auto handles = reach(target, send);
    if (!handles) return refuse(handles.error());
    try {
        return Session(*handles, target.device, claims::callableVersion(target.platform, target.device),
                       send);
    } catch (const cl::Error& error) {
        return refuse(describe(error) + ".", !isShortage(error));
    }
}

/// What a check is before its first experiment: a death now is in loading, or in creating the context.
CheckResult beforeContext(const std::string& id, const std::string& what) {
    CheckResult result{.id = id, .detail = what};
    if (id != catalog::basicCheck) return result;
    result.verdict = Verdict::Crashed;
    result.claim = "Required of every OpenCL device.";
    result.failures = {{.what = what, .experiment = checks::firstRun()}};
    return result;
}

std::vector<KernelResources> resourcesOf(const Session& session, const cl::Program& program) {
    constexpr cl_uint mostKernels = 4096;
    cl_uint count = 0;
    require(api().clCreateKernelsInProgram(program(), 0, nullptr, &count), "clCreateKernelsInProgram");
    std::vector<cl_kernel> handles(std::min(count, mostKernels));
    if (count > 0)
        require(
            api().clCreateKernelsInProgram(program(), std::min(count, mostKernels), handles.data(), nullptr),
            "clCreateKernelsInProgram");

    std::vector<KernelResources> kernels;
    for (cl_kernel handle : handles) {
        const cl::Kernel kernel(handle);
        const auto number = [&](cl_uint name, catalog::Layout layout) {
            return queryNumber(session.workGroupGetter(kernel, name), layout);
        };
        KernelResources& resources = kernels.emplace_back(KernelResources{
            .name = queryText([&](std::size_t room, void* value, std::size_t* size) {
                return api().clGetKernelInfo(handle, CL_KERNEL_FUNCTION_NAME, room, value, size);
            }),
            .workGroupSize = number(CL_KERNEL_WORK_GROUP_SIZE, catalog::Layout::Size),
            .localBytes = number(CL_KERNEL_LOCAL_MEM_SIZE, catalog::Layout::ULong)});
        if (session.version() >= Version{1, 1})
            resources.privateBytes = number(CL_KERNEL_PRIVATE_MEM_SIZE, catalog::Layout::ULong);
    }
    return kernels;
}

}  // namespace

void runChecks(const RunChecks& request, const Send& send) {
    send(CheckUnderway{beforeContext(request.ids.at(0), "")});
    auto session = openSession(request.target, send);
    for (const std::string& id : request.ids) {
        if (!session) {
            CheckResult result = beforeContext(id, session.error().why);
            result.verdict =
                isFault(result.verdict) && session.error().fault ? Verdict::Broken : Verdict::Skipped;
            if (!isFault(result.verdict)) result.failures.clear();
            send(result);
            if (isFault(result.verdict)) return;
            continue;
        }
        checks::Probe probe(*session, id, request.extraOptions, send);
        try {
            checks::run(id, probe);
        } catch (const cl::Error& error) {
            probe.decide(Verdict::Skipped, describe(error) + ".");
        }
        const CheckResult result = probe.conclude();
        send(result);
        if (probe.tainted() || (id == catalog::basicCheck && isFault(result.verdict))) return;
    }
}

void runBenchmarks(const RunBenchmarks& request, const Send& send) {
    auto session = openSession(request.target, send);
    if (!session) {
        for (const std::string& id : request.ids)
            send(BenchmarkResult{.id = id, .detail = session.error().why});
        return;
    }
    bench::Bench bench(*session);
    for (const std::string& id : request.ids) {
        const BenchmarkResult result = bench.run(id);
        send(result);
        if (result.state == BenchmarkState::Invalid) return;
    }
}

void buildKernel(const BuildKernel& request, const Send& send) {
    auto session = openSession(request.target, send);
    if (!session) {
        send(BuildAttempt{.error = session.error().why});
        return;
    }
    BuildAttempt attempt;
    try {
        const Build& build = session->build(request.source.text, request.source.options);
        attempt.log = build.log;
        attempt.kernels = resourcesOf(*session, build.require());
        attempt.end = BuildEnd::Built;
    } catch (const cl::Error& error) {
        attempt.error = describe(error);
    }
    send(attempt);
}

}  // namespace clscope::worker
