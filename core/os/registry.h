#pragma once

#include "core/base/text.h"

// What Windows records of its drivers. The values are plain, so that they can be judged and tested
// anywhere; the functions exist only on Windows.

namespace clscope::os {

struct RegistryValue {
    /// Windows' own numbers. There are more.
    enum class Type : std::uint8_t {
        None = 0,
        Text = 1,
        ExpandText = 2,
        Binary = 3,
        Dword = 4,
        MultiText = 7
    };

    std::string name;
    Type type = Type::None;
    /// Of the three kinds of text; the first, where there are several.
    std::string text;
    std::uint64_t number = 0;
    /// In bytes, counting one for each character of a text.
    std::size_t size = 0;
};

struct RegistryKey {
    /// "HKLM\SOFTWARE\...".
    std::string path;
    /// In the registry's order.
    std::vector<RegistryValue> values;

    [[nodiscard]] const RegistryValue* find(std::string_view name) const {
        const auto found = std::ranges::find(values, lowerCase(name),
                                             [](const RegistryValue& each) { return lowerCase(each.name); });
        return found == values.end() ? nullptr : &*found;
    }
    [[nodiscard]] std::string text(std::string_view name) const { return find(name) ? find(name)->text : ""; }
};

/// A key under HKEY_LOCAL_MACHINE. It has no values when it is absent.
RegistryKey readMachineKey(const std::string& path);

/// What a device's driver wrote about itself.
struct DeviceKey {
    RegistryKey key;
    bool awaitsRestart = false;
};

struct DisplayAdapter {
    /// "PCI\VEN_10DE&DEV_2330&...".
    std::string instance;
    /// "0000:01:00.0"; empty when Windows does not tell.
    std::string address;
    /// Its kernel driver.
    std::string service;
    /// Its own, and then those of its software components.
    std::vector<DeviceKey> keys;
};

/// Those that are present.
std::vector<DisplayAdapter> displayAdapters();

/// The folder of this user's app package of that family; empty when there is none.
std::string packageFolder(const std::string& family);

/// Whether this process runs as administrator.
bool isElevated();

}  // namespace clscope::os
