#pragma once

#include "core/model/report.h"

// Commands for the user to copy. clscope runs none of them.

namespace clscope::analysis {

struct Remedy {
    std::string fix;
    std::string command;
};

enum class Package : std::uint8_t { Loader, Development, Pocl, Mesa, Intel, Nvidia, Linker };

/// For the distribution in use; empty where its package is not known.
std::string installCommand(const Host& host, Package package);
std::string reinstallCommand(const Host& host, const std::string& package);
/// Finds the package that holds a file.
std::string searchCommand(const Host& host, const std::string& file);

/// Makes `file` an .icd that names `library`.
std::string registerCommand(const std::string& library, const std::string& file);
/// Adds an .icd for `library` to a folder that may not exist yet.
std::string registerInFolderCommand(const std::string& library, const std::string& folder);
/// Turns a registration off in a way that can be undone.
std::string disableCommand(const Driver& driver);
std::string exportCommand(const Host& host, const Dictionary<std::string>& variables);
std::string unsetCommand(const Host& host, const std::string& name);

struct GpuVendor {
    std::string_view name;
    Package package;
    std::string_view driverAdvice;
};

/// Nothing for the display controllers of servers and virtual machines, which have no OpenCL.
std::optional<GpuVendor> gpuVendor(std::uint64_t pciVendor);

}  // namespace clscope::analysis
