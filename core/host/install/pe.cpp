#include "core/host/install/pe.h"

#include "core/base/little_endian.h"
#include "core/os/files.h"

// The few fields wanted are read by their offsets, and never by loading: the file may be a driver.

namespace clscope::install {
namespace {

constexpr std::size_t fileHeaderSize = 24;
constexpr std::size_t sectionSize = 40;
constexpr std::size_t importSize = 20;
constexpr std::size_t mostImports = 512;

/// Up to `count` of the bytes that are loaded at `address`.
std::string readLoaded(const std::string& path, std::string_view sections, std::uint64_t address,
                       std::size_t count) {
    for (std::size_t at = 0; at + sectionSize <= sections.size(); at += sectionSize) {
        const std::uint64_t within = address - readLittleEndian(sections, at + 12, 4);
        if (within < readLittleEndian(sections, at + 16, 4))
            return os::readPart(path, readLittleEndian(sections, at + 20, 4) + within, count);
    }
    return {};
}

Strings readImports(const std::string& path, std::string_view sections, std::uint64_t address) {
    const std::string table = readLoaded(path, sections, address, mostImports * importSize);
    Strings names;
    for (std::size_t at = 0; readLittleEndian(table, at + 12, 4) != 0; at += importSize) {
        std::string name = readLoaded(path, sections, readLittleEndian(table, at + 12, 4), 260);
        name.resize(std::min(name.find('\0'), name.size()));
        if (!name.empty()) appendOnce(names, name);
    }
    return names;
}

}  // namespace

std::string PeFile::architecture() const {
    switch (machine) {
    case 0x14C: return "32-bit x86";
    case 0x1C4: return "32-bit Arm";
    case 0x8664: return "64-bit x86-64";
    case 0xAA64: return "64-bit AArch64";
    default: return formatText("{}-bit machine type {:#x}", bits, machine);
    }
}

std::optional<PeFile> readPe(const std::string& path) {
    const std::string stub = os::readPart(path, 0, 64);
    if (!stub.starts_with("MZ")) return std::nullopt;
    const std::uint64_t start = readLittleEndian(stub, 60, 4);
    const std::string header = os::readPart(path, start, fileHeaderSize + 128);
    if (header.size() < fileHeaderSize + 2 || !header.starts_with(std::string_view("PE\0\0", 4)))
        return std::nullopt;

    constexpr std::uint64_t wideMagic = 0x20B;
    constexpr std::uint64_t libraryFlag = 0x2000;
    const bool wide = readLittleEndian(header, fileHeaderSize, 2) == wideMagic;
    const std::string sections = os::readPart(path, start + fileHeaderSize + readLittleEndian(header, 20, 2),
                                              readLittleEndian(header, 6, 2) * sectionSize);
    const std::uint64_t imports = readLittleEndian(header, fileHeaderSize + (wide ? 120 : 104), 4);
    return PeFile{.bits = wide ? 64U : 32U,
                  .machine = static_cast<unsigned>(readLittleEndian(header, 4, 2)),
                  .isLibrary = (readLittleEndian(header, 22, 2) & libraryFlag) != 0,
                  .needed = imports == 0 ? Strings{} : readImports(path, sections, imports)};
}

}  // namespace clscope::install
