#include "core/os/registry.h"

#include <array>
#include <cstring>

#include "core/os/windows/win32.h"

// After windows.h, which they need.
#include <cfgmgr32.h>
#include <setupapi.h>

namespace clscope::os {
namespace {

constexpr GUID displayClass{0x4D36E968, 0xE325, 0x11CE, {0xBF, 0xC1, 0x08, 0x00, 0x2B, 0xE1, 0x03, 0x18}};
constexpr GUID componentClass{0x5C4C3332, 0x344D, 0x483C, {0x87, 0x39, 0x25, 0x9E, 0x93, 0x4C, 0x9C, 0xC8}};

/// `data` has zeros past its `size`: nothing makes a text in the registry end in one.
RegistryValue valueFrom(std::wstring_view name, DWORD type, const std::wstring& data, DWORD size) {
    RegistryValue value{.name = toUtf8(name),
                        .type = static_cast<RegistryValue::Type>(std::min<DWORD>(type, 0xFF)),
                        .size = size};
    if (type == REG_DWORD) std::memcpy(&value.number, data.data(), sizeof(DWORD));
    if (type == REG_SZ || type == REG_EXPAND_SZ || type == REG_MULTI_SZ) {
        value.text = toUtf8(std::wstring_view(data).substr(0, data.find(L'\0')));
        value.size /= sizeof(wchar_t);
    }
    return value;
}

/// The devices of one class that are present.
class DeviceSet {
public:
    explicit DeviceSet(const GUID& kind)
        : set_(SetupDiGetClassDevsW(&kind, nullptr, nullptr, DIGCF_PRESENT)) {}
    DeviceSet(const DeviceSet&) = delete;
    DeviceSet& operator=(const DeviceSet&) = delete;
    ~DeviceSet() { SetupDiDestroyDeviceInfoList(set_); }

    [[nodiscard]] std::vector<SP_DEVINFO_DATA> devices() const {
        std::vector<SP_DEVINFO_DATA> all;
        SP_DEVINFO_DATA device{.cbSize = sizeof(SP_DEVINFO_DATA)};
        while (SetupDiEnumDeviceInfo(set_, static_cast<DWORD>(all.size()), &device)) all.push_back(device);
        return all;
    }

    std::string instance(SP_DEVINFO_DATA& device) const {
        std::array<wchar_t, MAX_DEVICE_ID_LEN + 1> id{};
        SetupDiGetDeviceInstanceIdW(set_, &device, id.data(), MAX_DEVICE_ID_LEN, nullptr);
        return toUtf8(id.data());
    }

    std::string text(SP_DEVINFO_DATA& device, DWORD property) const {
        std::array<wchar_t, MAX_PATH + 1> value{};
        return read(device, property, value.data(), MAX_PATH * sizeof(wchar_t)) ? toUtf8(value.data()) : "";
    }

    std::string pciAddress(SP_DEVINFO_DATA& device) const {
        DWORD bus = 0;
        DWORD slot = 0;
        if (!read(device, SPDRP_BUSNUMBER, &bus, sizeof bus) ||
            !read(device, SPDRP_ADDRESS, &slot, sizeof slot))
            return {};
        return formatText("{:04x}:{:02x}:{:02x}.{}", bus >> 8U, bus & 0xFFU, slot >> 16U, slot & 0xFFFFU);
    }

    DeviceKey key(SP_DEVINFO_DATA& device) const {
        ULONG status = 0;
        ULONG problem = 0;
        CM_Get_DevNode_Status(&status, &problem, device.DevInst, 0);
        const std::string driver = text(device, SPDRP_DRIVER);
        return {.key = driver.empty() ? RegistryKey{}
                                      : readMachineKey(R"(SYSTEM\CurrentControlSet\Control\Class\)" + driver),
                .awaitsRestart = (status & DN_NEED_RESTART) != 0 ||
                                 ((status & DN_HAS_PROBLEM) != 0 && problem == CM_PROB_NEED_RESTART)};
    }

private:
    bool read(SP_DEVINFO_DATA& device, DWORD property, void* into, DWORD room) const {
        return SetupDiGetDeviceRegistryPropertyW(set_, &device, property, nullptr, static_cast<BYTE*>(into),
                                                 room, nullptr) != 0;
    }

    HDEVINFO set_;
};

}  // namespace

RegistryKey readMachineKey(const std::string& path) {
    RegistryKey result{.path = "HKLM\\" + path};
    HKEY key = nullptr;
    if (RegOpenKeyExW(HKEY_LOCAL_MACHINE, toWide(path).c_str(), 0, KEY_QUERY_VALUE, &key) != ERROR_SUCCESS)
        return result;
    std::wstring name(16384, L'\0');
    for (DWORD index = 0;; ++index) {
        auto length = static_cast<DWORD>(name.size());
        DWORD type = 0;
        DWORD size = 0;
        if (RegEnumValueW(key, index, name.data(), &length, nullptr, &type, nullptr, &size) != ERROR_SUCCESS)
            break;
        std::wstring data((size / sizeof(wchar_t)) + 2, L'\0');
        if (RegQueryValueExW(key, name.c_str(), nullptr, &type, reinterpret_cast<BYTE*>(data.data()),
                             &size) == ERROR_SUCCESS)
            result.values.push_back(valueFrom({name.data(), length}, type, data, size));
    }
    RegCloseKey(key);
    return result;
}

std::vector<DisplayAdapter> displayAdapters() {
    const DeviceSet displays(displayClass);
    const DeviceSet components(componentClass);
    std::vector<DisplayAdapter> adapters;
    for (SP_DEVINFO_DATA& device : displays.devices()) {
        DisplayAdapter adapter{.instance = displays.instance(device),
                               .address = displays.pciAddress(device),
                               .service = displays.text(device, SPDRP_SERVICE),
                               .keys = {displays.key(device)}};
        for (SP_DEVINFO_DATA& component : components.devices()) {
            if (DEVINST parent = 0;
                CM_Get_Parent(&parent, component.DevInst, 0) == CR_SUCCESS && parent == device.DevInst)
                adapter.keys.push_back(components.key(component));
        }
        adapters.push_back(std::move(adapter));
    }
    return adapters;
}

std::string packageFolder(const std::string& family) {
    // MinGW's headers lack these two.
    const auto list = functionIn<LONG(WINAPI*)(PCWSTR, UINT32*, PWSTR*, UINT32*, WCHAR*)>(
        L"kernel32.dll", "GetPackagesByPackageFamily");
    const auto locate =
        functionIn<LONG(WINAPI*)(PCWSTR, UINT32*, PWSTR)>(L"kernel32.dll", "GetPackagePathByFullName");
    const std::wstring wide = toWide(family);
    UINT32 count = 0;
    UINT32 length = 0;
    if (!list || !locate ||
        list(wide.c_str(), &count, nullptr, &length, nullptr) != ERROR_INSUFFICIENT_BUFFER || count == 0)
        return {};
    std::vector<PWSTR> names(count);
    std::wstring text(length, L'\0');
    std::array<wchar_t, MAX_PATH> folder{};
    UINT32 room = MAX_PATH;
    const bool found = list(wide.c_str(), &count, names.data(), &length, text.data()) == ERROR_SUCCESS &&
                       locate(names.front(), &room, folder.data()) == ERROR_SUCCESS;
    return found ? toUtf8(folder.data()) : "";
}

bool isElevated() {
    HANDLE opened = nullptr;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &opened)) return false;
    const Handle token(opened);
    // The Khronos loader goes by the integrity level, which is high for a service too.
    struct {
        TOKEN_MANDATORY_LABEL label;
        std::array<std::byte, SECURITY_MAX_SID_SIZE> room;
    } level{};
    if (DWORD size = 0; !GetTokenInformation(token.get(), TokenIntegrityLevel, &level, sizeof level, &size))
        return false;
    PSID id = level.label.Label.Sid;
    return *GetSidSubAuthority(id, *GetSidSubAuthorityCount(id) - 1U) > SECURITY_MANDATORY_MEDIUM_RID;
}

}  // namespace clscope::os
