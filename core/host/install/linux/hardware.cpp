#include "core/host/install/linux/hardware.h"

#include "core/host/install/libraries.h"

namespace clscope::install {
namespace {

std::uint64_t numberIn(const Machine& machine, const std::string& file) {
    return parseUnsigned(trimmed(machine.read(file))).value_or(0);
}

bool drivesDisplay(const Machine& machine, const std::string& device) {
    for (const std::string& card : machine.list(device + "/drm")) {
        for (const std::string& connector : machine.list(formatText("{}/drm/{}", device, card))) {
            if (!connector.starts_with(card + "-")) continue;
            if (trimmed(machine.read(formatText("{}/drm/{}/{}/status", device, card, connector))) ==
                "connected")
                return true;
        }
    }
    return false;
}

/// Each line of "resource" is a region's start, end and flags.
std::uint64_t largestBar(const Machine& machine, const std::string& device) {
    std::uint64_t largest = 0;
    for (const std::string& line : lines(machine.read(device + "/resource"))) {
        const Strings words = split(line, " ");
        if (words.size() < 2) continue;
        const auto start = parseUnsigned(words[0]).value_or(0);
        const auto end = parseUnsigned(words[1]).value_or(0);
        if (end > start) largest = std::max(largest, end - start + 1);
    }
    return largest;
}

std::optional<bool> inKfd(const Machine& machine, std::uint64_t deviceId) {
    const std::string nodes = "/sys/class/kfd/kfd/topology/nodes";
    if (!machine.isFolder(nodes)) return std::nullopt;
    return std::ranges::any_of(machine.list(nodes), [&](const std::string& node) {
        return includes(lines(machine.read(formatText("{}/{}/properties", nodes, node))),
                        formatText("device_id {}", deviceId));
    });
}

/// The first word that looks like "580.65.06".
std::string dottedNumberIn(std::string_view text) {
    for (const std::string& word : split(text, " \n")) {
        if (contains(word, ".") && word.find_first_not_of("0123456789.") == std::string::npos) return word;
    }
    return {};
}

}  // namespace

std::vector<PciGpu> findGpus(const Machine& machine) {
    constexpr std::uint64_t displayClass = 0x03;
    std::vector<PciGpu> gpus;
    for (const std::string& address : machine.list("/sys/bus/pci/devices")) {
        const std::string device = "/sys/bus/pci/devices/" + address;
        if (numberIn(machine, device + "/class") >> 16U != displayClass) continue;
        PciGpu gpu{.address = address,
                   .vendorId = numberIn(machine, device + "/vendor"),
                   .deviceId = numberIn(machine, device + "/device"),
                   .kernelDriver = machine.exists(device + "/driver")
                                       ? fileName(machine.realPath(device + "/driver"))
                                       : "",
                   .drivesDisplay = drivesDisplay(machine, device),
                   .largestBarBytes = largestBar(machine, device)};
        if (gpu.kernelDriver == "amdgpu") gpu.inKfd = inKfd(machine, gpu.deviceId);
        gpus.push_back(gpu);
    }
    return gpus;
}

std::vector<DeviceNode> findDeviceNodes(const Machine& machine) {
    Strings paths{"/dev/kfd", "/dev/nvidiactl", "/dev/nvidia-uvm", "/dev/mali0", "/dev/dxg"};
    for (const std::string& name : machine.list("/dev/dri")) {
        if (name.starts_with("renderD")) paths.push_back("/dev/dri/" + name);
    }
    std::vector<DeviceNode> nodes;
    for (const std::string& path : paths) {
        if (!machine.exists(path)) continue;
        const os::NodeAccess access = os::nodeAccess(machine.onDisk(path));
        nodes.push_back({.path = path,
                         .group = access.group,
                         .denied = access.denied,
                         .needsNewLogin = access.needsNewLogin});
    }
    return nodes;
}

std::optional<NvidiaState> findNvidiaState(const Machine& machine) {
    const std::string library = fileName(machine.realPath(locateLibrary(machine, "libnvidia-opencl.so.1")));
    const NvidiaState state{
        .moduleVersion = dottedNumberIn(machine.read("/proc/driver/nvidia/version")),
        .libraryVersion = dottedNumberIn(replaced(library, ".so.", " ")),
        // A container shows the node, but often not the host's modules.
        .uvmLoaded = contains("\n" + machine.read("/proc/modules", mebi), "\nnvidia_uvm ") ||
                     machine.exists("/dev/nvidia-uvm")};
    return state.moduleVersion.empty() && state.libraryVersion.empty() ? std::nullopt : std::optional(state);
}

}  // namespace clscope::install
