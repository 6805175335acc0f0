#include "tests/core/support/made_up_machine.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "core/host/install/linux/elf.h"
#include "core/host/install/loaders.h"

namespace clscope::test {

namespace fs = std::filesystem;

std::string elfBytes(Library library) {
    const install::ElfFile self = install::readElf(os::executablePath()).value();
    if (library.bits == 0) library.bits = self.bits;
    if (library.machine == 0) library.machine = self.machine;
    const std::size_t word = library.bits / 8;
    constexpr std::size_t segmentsAt = 64;
    constexpr std::size_t dynamicAt = 192;
    constexpr std::size_t stringsAt = 320;
    constexpr std::size_t loadedAt = 0x10000;

    std::string bytes = "\177ELF";
    bytes.resize(stringsAt);
    const auto put = [&](std::size_t at, std::size_t width, std::uint64_t value) {
        for (std::size_t i = 0; i < width; ++i, value >>= 8U)
            bytes[at + (library.bigEndian ? width - 1 - i : i)] = static_cast<char>(value);
    };
    put(4, 1, word / 4);
    put(5, 1, library.bigEndian ? 2 : 1);
    put(16, 2, 3);  // ET_DYN
    put(18, 2, library.machine);
    put(word == 8 ? 32 : 28, word, segmentsAt);
    put(word == 8 ? 56 : 44, 2, 2);

    std::size_t entryAt = dynamicAt;
    const auto entry = [&](std::uint64_t tag, std::uint64_t value) {
        put(entryAt, word, tag);
        put(entryAt + word, word, value);
        entryAt += 2 * word;
    };
    const auto textEntry = [&](std::uint64_t tag, const std::string& text) {
        entry(tag, bytes.size() - stringsAt);
        bytes += text + '\0';
    };
    entry(5, loadedAt + stringsAt);                                     // DT_STRTAB
    for (const std::string& name : library.needed) textEntry(1, name);  // DT_NEEDED
    textEntry(29, library.runPath);                                     // DT_RUNPATH

    const auto segment = [&](std::size_t at, std::uint64_t type, std::size_t offset, std::size_t size) {
        put(at, 4, type);
        put(at + word, word, offset);
        put(at + (2 * word), word, loadedAt + offset);
        put(at + (4 * word), word, size);
    };
    segment(segmentsAt, 1, 0, bytes.size());                                           // PT_LOAD
    segment(segmentsAt + (word == 8 ? 56 : 32), 2, dynamicAt, stringsAt - dynamicAt);  // PT_DYNAMIC
    return bytes;
}

MadeUpMachine::MadeUpMachine() {
    std::string pattern = fs::temp_directory_path() / "clscope-machine-XXXXXX";
    if (!::mkdtemp(pattern.data())) throw std::system_error(errno, std::generic_category());
    root = fs::canonical(pattern);
    environment["HOME"] = "/home/ada";
    fs::create_directories(onDisk("/home/ada"));
}

MadeUpMachine::~MadeUpMachine() {
    std::error_code ignored;
    fs::remove_all(root, ignored);
}

void MadeUpMachine::write(const std::string& path, std::string_view contents) const {
    fs::create_directories(os::parentFolder(onDisk(path)));
    std::ofstream(onDisk(path), std::ios::binary) << contents;
}

void MadeUpMachine::link(const std::string& path, const std::string& target) const {
    fs::create_directories(os::parentFolder(onDisk(path)));
    fs::create_symlink(onDisk(target), onDisk(path));
}

void MadeUpMachine::addDriver(const std::string& name, const std::string& folder) const {
    write(formatText("/usr/lib/lib{}.so", name), elfBytes());
    write(formatText("{}/{}.icd", folder, name), formatText("lib{}.so\n", name));
}

std::string MadeUpMachine::addGpu(const std::string& address, std::uint64_t vendor,
                                  const std::string& kernelDriver) const {
    std::string folder = "/sys/bus/pci/devices/" + address;
    write(folder + "/class", "0x030000\n");
    write(folder + "/vendor", formatText("{:#06x}\n", vendor));
    write(folder + "/device", "0x2330\n");
    if (!kernelDriver.empty()) {
        write("/sys/bus/pci/drivers/" + kernelDriver + "/bind");
        link(folder + "/driver", "/sys/bus/pci/drivers/" + kernelDriver);
    }
    return folder;
}

Loader MadeUpMachine::oclIcd(const std::string& folder, const std::string& vendors) const {
    return loaderWith(folder, {"OCL_ICD_VENDORS", "OPENCL_VENDOR_PATH", vendors});
}

Loader MadeUpMachine::khronosLoader(const std::string& folder) const {
    return loaderWith(folder, {"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", systemVendorsFolder});
}

Loader MadeUpMachine::loaderWith(const std::string& folder, const Strings& strings) const {
    Loader loader{.state = LoaderState::Ok, .path = folder + "/libOpenCL.so.1", .exports = Version{3, 0}};
    write(loader.path, elfBytes() + join(strings, {"\0", 1}) + '\0');
    install::inspectLoader(*this, loader);
    return loader;
}

}  // namespace clscope::test
