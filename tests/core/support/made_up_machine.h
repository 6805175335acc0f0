#pragma once

#include "core/host/install/machine.h"

namespace clscope::test {

/// What a made-up shared library says of itself. By default it suits this process.
struct Library {
    Strings needed;
    std::string runPath;
    unsigned bits = 0;
    unsigned machine = 0;
    bool bigEndian = false;
};

std::string elfBytes(Library library = {});

/// A machine in a temporary folder. It starts with a home folder and nothing else.
class MadeUpMachine : public install::Machine {
public:
    MadeUpMachine();
    MadeUpMachine(const MadeUpMachine&) = delete;
    MadeUpMachine& operator=(const MadeUpMachine&) = delete;
    ~MadeUpMachine();

    /// Makes the folders above it too.
    void write(const std::string& path, std::string_view contents = {}) const;
    void link(const std::string& path, const std::string& target) const;

    /// Installs /usr/lib/libNAME.so, and names it in FOLDER/NAME.icd.
    void addDriver(const std::string& name, const std::string& folder = systemVendorsFolder) const;
    /// Returns its folder under /sys.
    std::string addGpu(const std::string& address, std::uint64_t vendor,
                       const std::string& kernelDriver) const;

    /// Each installs a file with the strings that the real loader holds, and inspects it.
    [[nodiscard]] Loader oclIcd(const std::string& folder = "/usr/lib",
                                const std::string& vendors = systemVendorsFolder) const;
    [[nodiscard]] Loader khronosLoader(const std::string& folder = "/usr/lib") const;

private:
    [[nodiscard]] Loader loaderWith(const std::string& folder, const Strings& strings) const;
};

}  // namespace clscope::test
