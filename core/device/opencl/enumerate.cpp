#include "core/device/opencl/enumerate.h"

#include "core/base/foreign_text.h"
#include "core/catalog/claims.h"
#include "core/device/opencl/query.h"
#include "core/device/opencl/session.h"
#include "core/scenario/tasks.h"

namespace clscope::opencl {
namespace {

using catalog::Property;
using catalog::Set;

/// Asked first, because they decide what else may be asked.
bool isGate(const Property& property) {
    return property.name == "CL_DEVICE_VERSION" || property.name == "CL_PLATFORM_VERSION";
}

std::vector<FormatList> listFormats(cl_context context) {
    constexpr cl_uint mostFormats = 4096;
    std::vector<FormatList> lists;
    for (const cl_mem_object_type type : {CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE3D}) {
        for (const cl_mem_flags access : {CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY}) {
            cl_uint count = 0;
            require(api().clGetSupportedImageFormats(context, access, type, 0, nullptr, &count),
                    "clGetSupportedImageFormats");
            std::vector<cl_image_format> formats(std::min(count, mostFormats));
            if (count > 0) {
                require(api().clGetSupportedImageFormats(context, access, type, std::min(count, mostFormats),
                                                         formats.data(), nullptr),
                        "clGetSupportedImageFormats");
            }
            FormatList& list =
                lists.emplace_back(FormatList{.imageType = constantName(Set::ImageType, type),
                                              .access = constantName(Set::MemoryAccess, access)});
            for (const cl_image_format& format : formats) {
                appendOnce(list.formats,
                           {.order = constantName(Set::ChannelOrder, format.image_channel_order),
                            .type = constantName(Set::ChannelType, format.image_channel_data_type)});
            }
        }
    }
    return lists;
}

class Enumerator {
public:
    Enumerator(const Enumerate& request, const Send& send, const Provider& provider)
        : request_(request), send_(send), provider_(provider) {}

    void run() {
        send_(Step{.stage = Stage::List, .name = "clGetPlatformIDs"});
        const auto platforms = provider_.platforms();
        for (; platform_ < platforms.size(); ++platform_) {
            send_(PlatformFound{platform_});
            handle_ = platforms[platform_];
            if (!finishedEarlier(mostDevices)) readPlatform();
        }
        if (request_.route == Route::Loader && !platforms.empty()) tryLoader(platforms.front());
    }

private:
    [[nodiscard]] bool finishedEarlier(std::size_t device) const {
        const auto& resume = request_.resumeAt;
        return resume && std::pair(platform_, device) <
                             std::pair(resume->platform.value_or(0), resume->device.value_or(0));
    }

    /// Announces a step, unless it killed an earlier worker.
    [[nodiscard]] bool begin(Stage stage, std::string_view name) const {
        const Step step{.stage = stage, .name = std::string(name), .platform = platform_, .device = device_};
        if (includes(request_.skip, step) ||
            includes(request_.skip, Step{.stage = stage, .name = step.name})) {
            if (stage != Stage::List)
                tell(name, {.complaint = "not asked, since the driver hung on it for another device"});
            return false;
        }
        send_(step);
        return true;
    }

    void tell(std::string_view name, const Reading& reading, std::optional<Cause> cause = {}) const {
        if (reading.status != CL_SUCCESS) cause = {.kind = Mishap::Refused, .code = reading.status};
        send_(PropertyRead{.platform = platform_,
                           .device = device_,
                           .name = std::string(name),
                           .value = reading.value,
                           .complaint = reading.complaint,
                           .malformed = reading.malformed,
                           .cause = cause});
    }

    void ask(const Property& property, Answers& answers) const {
        if (!begin(Stage::Property, property.name)) return;
        const Getter get =
            device_ ? deviceGetter(devices_[*device_], property.id) : platformGetter(handle_, property.id);
        const Reading reading =
            query(get, property.type, [this](const void* handle) { return nameHandle(handle); });
        if (reading.value) answers.properties.emplace(property.name, *reading.value);
        if (reading.status == CL_SUCCESS || !property.condition.mayRefuse) tell(property.name, reading);
    }

    [[nodiscard]] std::string nameHandle(const void* handle) const {
        if (!handle) return "none";
        if (handle == handle_) return "its own platform";
        const auto found = std::ranges::find(devices_, handle);
        return found == devices_.end() ? "another object" : formatText("device {}", found - devices_.begin());
    }

    /// The version first; then what that version has, which includes the extensions; then what they add.
    void askAll(std::span<const Property> table, Answers& answers,
                const std::function<Version()>& versionNow) const {
        for (const Property& property : table) {
            if (isGate(property)) ask(property, answers);
        }
        const Version version = versionNow();
        const auto inCore = [&](const Property& property) {
            return property.condition.since && version >= *property.condition.since;
        };
        for (const Property& property : table) {
            if (!isGate(property) && inCore(property)) ask(property, answers);
        }
        const Strings extensions = claims::extensions(answers);
        for (const Property& property : table) {
            if (!inCore(property) && includes(extensions, property.condition.extension))
                ask(property, answers);
        }
    }

    void readPlatform() {
        device_.reset();
        provider_.use(handle_, {1, 0});
        Platform platform;
        // A query newer than the driver is only refused, so an unknown version need not hide the rest.
        const auto platformVersion = [&] { return claims::version(platform).value_or(Version{3, 0}); };
        askAll(catalog::platformProperties(), platform, platformVersion);
        if (!begin(Stage::List, "clGetDeviceIDs")) return;
        const DeviceList list = devicesOf(handle_);
        devices_ = list.devices;
        send_(DevicesFound{
            .platform = platform_, .count = devices_.size(), .error = list.error, .cause = list.cause});
        for (std::size_t index = 0; index < devices_.size(); ++index) {
            if (finishedEarlier(index)) continue;
            device_ = index;
            Device device;
            askAll(catalog::deviceProperties(), device,
                   [&] { return claims::version(device).value_or(platformVersion()); });
            if (device.flag("CL_DEVICE_AVAILABLE") != false)
                askThroughContext(platform, device, devices_[index]);
        }
    }

    void askThroughContext(const Platform& platform, const Device& device, cl_device_id handle) const {
        // Each of these is one step, so that a new worker can leave it out whole.
        const auto attempt = [&](Stage stage, std::string_view name,
                                 const std::function<void(Session&)>& work) {
            if (!begin(stage, name)) return;
            try {
                Session session({.provider = provider_, .platform = handle_, .device = handle}, device,
                                claims::callableVersion(platform, device), [](const Event& /*event*/) {});
                work(session);
            } catch (const BuildError& error) {
                tell(name, {.complaint = describe(error) + ". " + shortened(error.log(), 2000)},
                     causeOf(error));
            } catch (const cl::Error& error) {
                tell(name, {.complaint = describe(error)}, causeOf(error));
            }
        };
        if (request_.depth >= Depth::Formats && claims::images(device) == true) {
            attempt(Stage::Formats, "clGetSupportedImageFormats", [&](const Session& session) {
                send_(FormatsRead{.platform = platform_,
                                  .device = device_.value_or(0),
                                  .lists = listFormats(session.context()())});
            });
        }
        const Property& multiple = catalog::kernelMultipleProperty();
        if (request_.depth >= Depth::Kernel && device.flag("CL_DEVICE_COMPILER_AVAILABLE") != false &&
            claims::callableVersion(platform, device) >= multiple.condition.since) {
            attempt(Stage::Build, multiple.name, [&](Session& session) {
                const scenario::Scenario& simplest = scenario::basicScenario();
                const cl::Kernel kernel(session.build(simplest.program().source, "").require(),
                                        simplest.all<scenario::Launch>().front()->kernel.c_str());
                tell(multiple.name, query(session.workGroupGetter(kernel, multiple.id), multiple.type));
            });
        }
    }

    /// Comes last, so that a loader that dies costs nothing.
    void tryLoader(cl_platform_id platform) const {
        send_(Step{.stage = Stage::Loader});
        const auto loader = Provider::openLoader(os::loaderName());
        const bool usable = loader && exportsEverything(loader->library());
        send_(
            LoaderTried{.usable = usable, .listsDriver = usable && includes(loader->platforms(), platform)});
    }

    const Enumerate& request_;
    const Send& send_;
    const Provider& provider_;
    std::size_t platform_ = 0;
    std::optional<std::size_t> device_;
    cl_platform_id handle_ = nullptr;
    std::vector<cl_device_id> devices_;
};

}  // namespace

void enumerate(const Enumerate& request, const Send& send) {
    send(Step{.stage = Stage::Load});
    const auto provider = Provider::open(request.library, request.route);
    if (!provider) {
        send(provider.error());
        return;
    }
    send(DriverLoaded{provider->library().path()});
    Enumerator(request, send, *provider).run();
}

}  // namespace clscope::opencl
