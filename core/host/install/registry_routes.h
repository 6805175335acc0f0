#pragma once

#include <functional>

#include "core/model/driver.h"
#include "core/os/registry.h"

// The Khronos loader's rules on Windows, as a pure function, so that they are tested on every system.

namespace clscope::install {

struct RegistryRoutes {
    /// OCL_ICD_FILENAMES.
    std::string fileNames;
    bool elevated = false;
    std::vector<os::DisplayAdapter> adapters;
    /// OpenCLOn12's library; empty when its package is not installed.
    std::string mappingLayer;
    os::RegistryKey vendors;
    os::RegistryKey vendors32;
};

struct LibraryFile {
    /// Empty when there is no such file.
    std::string path;
    /// The same for one file, however it is named.
    std::string identity;
    /// 0 for what is no library.
    unsigned bits = 0;
};

/// The file that a name leads to in a program of 32 or 64 bits.
using Locate = std::function<LibraryFile(const std::string& name, unsigned programBits)>;

/// As findRegistrations(). An entry for 32-bit programs is among them only where something is amiss.
std::vector<Driver> driversIn(const RegistryRoutes& routes, const Loader& loader, const Locate& locate);

/// The adapters that are on the PCI bus.
std::vector<PciGpu> gpusAmong(const std::vector<os::DisplayAdapter>& adapters);

}  // namespace clscope::install
