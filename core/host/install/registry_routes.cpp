#include "core/host/install/registry_routes.h"

#include "core/catalog/windows_registry.h"
#include "core/host/install/registrations.h"

namespace clscope::install {
namespace {

namespace registry = catalog::registry;
using ValueType = os::RegistryValue::Type;

struct RegistryEntry {
    std::string registeredBy;
    std::string library;
    /// Empty when the loader takes it.
    std::string whyIgnored;
    std::optional<Circumstance> circumstance;
};

std::vector<RegistryEntry> vendorEntries(const os::RegistryKey& key) {
    std::vector<RegistryEntry> entries;
    std::string stopped;
    for (const os::RegistryValue& value : key.values) {
        std::string why = stopped;
        std::optional<Circumstance> circumstance;
        if (value.type != ValueType::Dword) {
            why = formatText("{}, and this one is no DWORD", registry::wrongType);
        } else if (value.number != 0) {
            why = formatText("{}, and this one is {}", registry::turnedOff, value.number);
            circumstance = Circumstance::TurnedOff;
        }
        // The loader offers four bytes for each value's data, and takes any error for the key's end.
        if (value.size > 4 && stopped.empty())
            stopped = formatText("{}, which {} is", registry::stopsEarly,
                                 value.name.empty() ? "(Default)" : value.name);
        if (!value.name.empty()) entries.push_back({key.path, value.name, why, circumstance});
    }
    return entries;
}

/// An adapter's own value counts, or else the first among its software components.
std::vector<RegistryEntry> adapterEntries(const std::vector<os::DisplayAdapter>& adapters, const char* name) {
    std::vector<RegistryEntry> entries;
    for (const os::DisplayAdapter& adapter : adapters) {
        for (const os::DeviceKey& device : adapter.keys) {
            const os::RegistryValue* value = device.key.find(name);
            if (!value || value->text.empty()) continue;
            RegistryEntry entry{formatText("{}\\{}", device.key.path, name), value->text};
            if (value->type != ValueType::Text && value->type != ValueType::MultiText)
                entry.whyIgnored = formatText("{}, and this one is REG_EXPAND_SZ", registry::wrongType);
            if (device.awaitsRestart || adapter.keys.front().awaitsRestart)
                entry.whyIgnored = registry::awaitsRestart;
            // Each of two like cards names the one library, and nothing is doubled by that.
            if (std::ranges::none_of(entries, [&](const RegistryEntry& other) {
                    return other.whyIgnored.empty() && lowerCase(other.library) == lowerCase(entry.library);
                }))
                entries.push_back(entry);
            if (entry.whyIgnored.empty()) break;
        }
    }
    return entries;
}

/// In the loader's order.
std::vector<RegistryEntry> entriesFor64Bits(const RegistryRoutes& routes, const Loader& loader) {
    std::string why;
    if (routes.elevated) why = "it ignores that variable in a program run as administrator";
    if (loader.state == LoaderState::Ok && !includes(loader.variables, "OCL_ICD_FILENAMES"))
        why = "it does not read OCL_ICD_FILENAMES";
    std::vector<RegistryEntry> entries;
    for (const std::string& library : split(routes.fileNames, ";"))
        entries.push_back({"OCL_ICD_FILENAMES", library, why});
    appendAll(entries, adapterEntries(routes.adapters, registry::adapterValue));
    if (!routes.mappingLayer.empty()) entries.push_back({registry::mappingLayers, routes.mappingLayer});
    appendAll(entries, vendorEntries(routes.vendors));
    return entries;
}

/// This process cannot load a 32-bit driver, so only its file is judged. One that is in order is worth a
/// word only on a machine with no driver for 64-bit programs.
std::optional<Driver> amissFor32Bits(const RegistryEntry& entry, const LibraryFile& file,
                                     bool has64BitDriver) {
    Driver driver{.registeredBy = entry.registeredBy, .library = entry.library, .path = file.path};
    if (!entry.whyIgnored.empty() || (file.bits == 32 && has64BitDriver)) return std::nullopt;
    if (file.bits == 64) return hidden(driver, DriverProblem::IgnoredByLoader, registry::otherView);
    driver.state = DriverState::Unloadable;
    driver.problem = file.path.empty() ? DriverProblem::LibraryMissing : DriverProblem::NotALibrary;
    if (file.bits == 32) {
        driver.problem = DriverProblem::WrongArchitecture;
        driver.circumstance = Circumstance::For32Bits;
        driver.detail = "It serves 32-bit programs, and no driver is registered for 64-bit ones.";
    }
    return driver;
}

std::uint64_t hexadecimalAfter(const std::string& text, std::string_view mark) {
    const auto at = text.find(mark);
    return at == std::string::npos ? 0 : parseUnsigned("0x" + text.substr(at + mark.size(), 4)).value_or(0);
}

}  // namespace

std::vector<Driver> driversIn(const RegistryRoutes& routes, const Loader& loader, const Locate& locate) {
    std::vector<Driver> drivers;
    std::vector<Driver> ignored;
    for (const RegistryEntry& entry : entriesFor64Bits(routes, loader)) {
        const Driver driver{.registeredBy = entry.registeredBy,
                            .library = entry.library,
                            .path = locate(entry.library, 64).path,
                            .circumstance = entry.circumstance};
        if (entry.whyIgnored.empty()) {
            drivers.push_back(driver);
        } else if (!driver.path.empty() || entry.circumstance != Circumstance::TurnedOff) {
            // A stale entry that is turned off is one that has been dealt with.
            ignored.push_back(hidden(driver, DriverProblem::IgnoredByLoader, entry.whyIgnored));
        }
    }

    std::vector<RegistryEntry> entries32 = adapterEntries(routes.adapters, registry::adapterValue32);
    appendAll(entries32, vendorEntries(routes.vendors32));
    const bool has64BitDriver = !drivers.empty() || !ignored.empty();
    for (const RegistryEntry& entry : entries32) {
        if (const auto driver = amissFor32Bits(entry, locate(entry.library, 32), has64BitDriver))
            ignored.push_back(*driver);
    }
    return withDuplicatesMarked(drivers, ignored, [&](const Driver& driver) {
        return driver.path.empty() ? driver.registeredBy + driver.library : locate(driver.path, 64).identity;
    });
}

std::vector<PciGpu> gpusAmong(const std::vector<os::DisplayAdapter>& adapters) {
    std::vector<PciGpu> gpus;
    for (const os::DisplayAdapter& adapter : adapters) {
        const std::string instance = lowerCase(adapter.instance);
        if (!instance.starts_with("pci\\")) continue;
        gpus.push_back(
            {.address = adapter.address.empty() ? formatText("adapter {}", gpus.size()) : adapter.address,
             .vendorId = hexadecimalAfter(instance, "ven_"),
             .deviceId = hexadecimalAfter(instance, "dev_"),
             .kernelDriver = adapter.service});
    }
    return gpus;
}

}  // namespace clscope::install
