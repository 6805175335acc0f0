#include "core/host/install/registrations.h"

#include "core/catalog/windows_registry.h"
#include "core/host/install/windows/folders.h"

namespace clscope::install {
namespace {

os::RegistryKey keyAt(std::string_view path) {
    return os::readMachineKey(std::string(path.substr(path.find('\\') + 1)));
}

std::string mappingLayerLibrary() {
    const std::string package = os::packageFolder(catalog::registry::mappingLayers);
    if (package.empty()) return {};
    const std::string arm = pathIn(package, "arm64/OpenCLOn12.dll");
    return suitsThisProcess(arm) ? arm : pathIn(package, "x64/OpenCLOn12.dll");
}

}  // namespace

std::vector<Driver> findRegistrations(const Machine& machine, const Loader& loader) {
    return driversIn({.fileNames = machine.variable("OCL_ICD_FILENAMES"),
                      .elevated = os::isElevated(),
                      .adapters = os::displayAdapters(),
                      .mappingLayer = mappingLayerLibrary(),
                      .vendors = keyAt(catalog::registry::vendorsKey),
                      .vendors32 = keyAt(catalog::registry::vendorsKey32)},
                     loader,
                     [&](const std::string& name, unsigned bits) { return locateFor(machine, name, bits); });
}

std::vector<Driver> findUnregistered(const Machine& machine, const std::vector<Driver>& registered) {
    // Only beside the Direct3D driver of an adapter that names none: other copies are left from older
    // releases.
    std::vector<Driver> drivers;
    const auto known = [&](const char* name) {
        const auto same = [&](const Driver& driver) { return lowerCase(fileName(driver.library)) == name; };
        return std::ranges::any_of(registered, same) || std::ranges::any_of(drivers, same);
    };
    for (const os::DisplayAdapter& adapter : os::displayAdapters()) {
        const std::string direct3d =
            locateFor(machine, adapter.keys.front().key.text("UserModeDriverName"), 64).path;
        if (direct3d.empty() || std::ranges::any_of(adapter.keys, [](const os::DeviceKey& device) {
                return device.key.find(catalog::registry::adapterValue) != nullptr;
            }))
            continue;
        for (const char* name : {"nvopencl64.dll", "amdocl64.dll", "igdrcl64.dll"}) {
            const std::string path = pathIn(os::parentFolder(direct3d), name);
            // Intel's older releases register a library that loads this one.
            const bool throughAnother =
                std::string_view(name) == "igdrcl64.dll" && known("intelopencl64.dll");
            if (suitsThisProcess(path) && !known(name) && !throughAnother)
                drivers.push_back(hidden({.library = path, .path = path}, DriverProblem::Unregistered, ""));
        }
    }
    return drivers;
}

}  // namespace clscope::install
