#include "core/analysis/findings/advice.h"

#include <array>

#include "core/analysis/findings/windows_advice.h"
#include "core/analysis/findings/wording.h"
#include "core/base/foreign_text.h"
#include "core/catalog/windows_registry.h"

namespace clscope::analysis {
namespace {

struct Distribution {
    std::string_view id;
    std::string_view install;
    std::string_view reinstall;
    std::string_view search;
    /// In the order of Package.
    std::array<std::string_view, 7> packages;
};

constexpr auto distributions = std::to_array<Distribution>({
    {"ubuntu",
     "apt install",
     "apt install --reinstall",
     "apt-file search",
     {"ocl-icd-libopencl1", "ocl-icd-opencl-dev", "pocl-opencl-icd", "mesa-opencl-icd", "intel-opencl-icd",
      "", "binutils libc6-dev"}},
    {"debian",
     "apt install",
     "apt install --reinstall",
     "apt-file search",
     {"ocl-icd-libopencl1", "ocl-icd-opencl-dev", "pocl-opencl-icd", "mesa-opencl-icd", "intel-opencl-icd",
      "nvidia-opencl-icd", "binutils libc6-dev"}},
    {"fedora",
     "dnf install",
     "dnf reinstall",
     "dnf provides",
     {"ocl-icd", "ocl-icd-devel opencl-headers", "pocl", "mesa-libOpenCL", "intel-compute-runtime", "",
      "binutils glibc-devel"}},
    {"arch",
     "pacman -S",
     "pacman -S",
     "pacman -F",
     {"ocl-icd", "ocl-icd opencl-headers", "pocl", "opencl-mesa", "intel-compute-runtime", "opencl-nvidia",
      "binutils glibc"}},
    {"suse",
     "zypper install",
     "zypper install --force",
     "zypper search --provides",
     {"libOpenCL1", "ocl-icd-devel opencl-headers", "pocl", "Mesa-libRusticlOpenCL", "intel-opencl", "",
      "binutils glibc-devel"}},
});

const Distribution* distributionOf(const Host& host) {
    for (const std::string& id : host.family) {
        const auto* const found = std::ranges::find(distributions, id, &Distribution::id);
        if (found != distributions.end()) return found;
    }
    return nullptr;
}

}  // namespace

std::string installCommand(const Host& host, Package package) {
    const Distribution* distribution = distributionOf(host);
    if (!distribution) return {};
    const std::string_view names = distribution->packages.at(static_cast<std::size_t>(package));
    return names.empty() ? "" : formatText("sudo {} {}", distribution->install, names);
}

std::string reinstallCommand(const Host& host, const std::string& package) {
    const Distribution* distribution = distributionOf(host);
    return distribution && !package.empty()
               ? formatText("sudo {} {}", distribution->reinstall, shellQuoted(package))
               : "";
}

std::string searchCommand(const Host& host, const std::string& file) {
    const Distribution* distribution = distributionOf(host);
    return distribution ? formatText("{} {}", distribution->search, shellQuoted(file)) : "";
}

std::string registerCommand(const std::string& library, const std::string& file) {
    return formatText("printf '%s\\n' {} | sudo tee {}", shellQuoted(library), shellQuoted(file));
}

std::string registerInFolderCommand(const std::string& library, const std::string& folder) {
    const std::string file = fileName(library);
    return formatText(
        "sudo mkdir -p {} && {}", shellQuoted(folder),
        registerCommand(library, formatText("{}/{}.icd", folder, file.substr(0, file.find('.')))));
}

std::string disableCommand(const Driver& driver) {
    if (driver.registeredBy == catalog::registry::vendorsKey ||
        driver.registeredBy == catalog::registry::vendorsKey32)
        return windows::switchCommand(driver.registeredBy, driver.library, false);
    if (!driver.registeredBy.ends_with(".icd")) return {};
    return formatText("sudo mv -- {} {}", shellQuoted(driver.registeredBy),
                      shellQuoted(driver.registeredBy + ".disabled"));
}

std::string exportCommand(const Host& host, const Dictionary<std::string>& variables) {
    if (onWindows(host)) return windows::setCommand(variables);
    std::string command = "export";
    for (const auto& [name, value] : variables)
        command += formatText(" {}={}", shellQuoted(name), shellQuoted(value));
    return command;
}

std::string unsetCommand(const Host& host, const std::string& name) {
    return onWindows(host) ? "" : "unset " + shellQuoted(name);
}

std::optional<GpuVendor> gpuVendor(std::uint64_t pciVendor) {
    switch (pciVendor) {
    case 0x10DE:
        return GpuVendor{"NVIDIA", Package::Nvidia, "Install NVIDIA's own driver, with its OpenCL library."};
    case 0x1002:
        return GpuVendor{"AMD", Package::Mesa,
                         "Install ROCm's OpenCL runtime, or Mesa's Rusticl, which also serves the cards that "
                         "ROCm does not."};
    case 0x8086:
        return GpuVendor{"Intel", Package::Intel,
                         "Install Intel's compute runtime. From release 24.35 on, GPUs of generations 8, 9 "
                         "and 11 need its legacy1 packages."};
    default: return std::nullopt;
    }
}

}  // namespace clscope::analysis
