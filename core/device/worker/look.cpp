#include "core/device/checks/checks.h"
#include "core/device/opencl/session.h"
#include "core/device/worker/jobs.h"
#include "core/scenario/tasks.h"

namespace clscope::worker {
namespace {

using namespace opencl;

void runBasicCheck(const Provider& provider, cl_platform_id platform, const Send& send) {
    provider.use(platform, {1, 0});
    for (cl_device_id device : devicesOf(platform).devices) {
        CheckResult result{.id = std::string(scenario::basicCheck())};
        // The one answer that the check goes by.
        Device known;
        if (const auto limit =
                queryNumber(deviceGetter(device, CL_DEVICE_MAX_WORK_GROUP_SIZE), catalog::Layout::Size))
            known.properties.emplace("CL_DEVICE_MAX_WORK_GROUP_SIZE", *limit);
        try {
            Session session({.provider = provider, .platform = platform, .device = device}, known, {1, 0},
                            send);
            checks::Probe probe(session, result, "", [](const Event& /*event*/) {});
            checks::run(probe);
            result = probe.conclude();
        } catch (const cl::Error& error) {
            result.verdict = Verdict::Broken;
            result.cause = causeOf(error);
            result.detail = describe(error);
        }
        send(result);
    }
}

SeenPlatform see(const Provider& provider, cl_platform_id platform, const Send& send) {
    provider.use(platform, {1, 0});
    send(Step{.stage = Stage::List, .name = "clGetPlatformInfo"});
    SeenPlatform seen{
        .name = std::string(trimmed(queryText(platformGetter(platform, CL_PLATFORM_NAME)))),
        .version = std::string(trimmed(queryText(platformGetter(platform, CL_PLATFORM_VERSION))))};
    send(Step{.stage = Stage::List, .name = "clGetDeviceIDs"});
    for (cl_device_id device : devicesOf(platform).devices)
        seen.devices.emplace_back(trimmed(queryText(deviceGetter(device, CL_DEVICE_NAME))));
    return seen;
}

}  // namespace

void look(const Look& request, const Send& send) {
    send(Step{.stage = Stage::Load});
    if (!request.preload.empty() && !os::SharedLibrary::open(request.preload, true)) {
        send(LoadFailed{.problem = DriverProblem::LibraryMissing,
                        .detail = request.preload + " is not installed"});
    }
    std::vector<std::pair<Provider, cl_platform_id>> platforms;
    const auto add = [&](const tl::expected<Provider, LoadFailed>& provider) {
        if (!provider) {
            send(provider.error());
            return;
        }
        send(Step{.stage = Stage::List, .name = "clGetPlatformIDs"});
        for (cl_platform_id platform : provider->platforms()) {
            send(see(*provider, platform, send));
            platforms.emplace_back(*provider, platform);
        }
    };
    if (request.libraries.empty())
        add(Provider::openLoader(request.loader.empty() ? os::loaderName() : request.loader));
    for (const std::string& library : request.libraries) {
        send(Step{.stage = Stage::Load});
        add(Provider::openDriver(library));
    }
    if (request.runOn && *request.runOn < platforms.size())
        runBasicCheck(platforms[*request.runOn].first, platforms[*request.runOn].second, send);
}

}  // namespace clscope::worker
