#include "core/host/install/linux/elf.h"

#include <map>

#include "core/os/files.h"
#include "core/os/host.h"

// The few fields wanted are read by their offsets, so that files of either width and byte order can
// be read on any system, and so that clscope-cli needs no libelf.

namespace clscope::install {
namespace {

struct Segment {
    std::uint64_t type = 0;
    std::uint64_t offset = 0;
    std::uint64_t address = 0;
    std::uint64_t size = 0;
};

class Reader {
public:
    Reader(std::string path, std::string_view header)
        : path_(std::move(path)), header_(header), word_(header[4] == 2 ? 8 : 4) {}

    [[nodiscard]] ElfFile read() const {
        constexpr std::uint64_t sharedObject = 3;
        ElfFile file{.bits = static_cast<unsigned>(word_ * 8),
                     .machine = static_cast<unsigned>(number(header_, 18, 2)),
                     .isLibrary = number(header_, 16, 2) == sharedObject};
        readDynamic(segments(), file);
        return file;
    }

private:
    [[nodiscard]] std::uint64_t number(std::string_view bytes, std::size_t at, std::size_t width) const {
        const bool bigEndian = header_[5] == 2;
        std::uint64_t value = 0;
        for (std::size_t i = 0; i < width && at + width <= bytes.size(); ++i) {
            value = (value << 8U) | static_cast<unsigned char>(bytes[at + (bigEndian ? i : width - 1 - i)]);
        }
        return value;
    }

    [[nodiscard]] std::vector<Segment> segments() const {
        const std::size_t entrySize = word_ == 8 ? 56 : 32;
        const std::uint64_t count = number(header_, 32 + (3 * word_), 2);
        const std::string table = os::readPart(path_, number(header_, 24 + word_, word_), count * entrySize);
        std::vector<Segment> all;
        for (std::size_t at = 0; at + entrySize <= table.size(); at += entrySize) {
            all.push_back({.type = number(table, at, 4),
                           .offset = number(table, at + word_, word_),
                           .address = number(table, at + (2 * word_), word_),
                           .size = number(table, at + (4 * word_), word_)});
        }
        return all;
    }

    void readDynamic(const std::vector<Segment>& all, ElfFile& file) const {
        enum : std::uint8_t { LoadSegment = 1, DynamicSegment = 2 };
        enum : std::uint8_t { Needed = 1, StringTable = 5, Rpath = 15, Runpath = 29 };
        const auto dynamic = std::ranges::find(all, DynamicSegment, &Segment::type);
        if (dynamic == all.end()) return;
        const std::string table = os::readPart(path_, dynamic->offset, std::min(dynamic->size, 16 * kibi));
        std::multimap<std::uint64_t, std::uint64_t> entries;
        for (std::size_t at = 0; number(table, at, word_) != 0; at += 2 * word_)
            entries.emplace(number(table, at, word_), number(table, at + word_, word_));

        const auto strings = entries.find(StringTable);
        if (strings == entries.end()) return;
        const auto holder = std::ranges::find_if(all, [&](const Segment& each) {
            return each.type == LoadSegment && strings->second - each.address < each.size;
        });
        if (holder == all.end()) return;
        for (const auto& [tag, value] : entries) {
            if (tag != Needed && tag != Rpath && tag != Runpath) continue;
            std::string text =
                os::readPart(path_, strings->second - holder->address + holder->offset + value, 4096);
            text.resize(std::min(text.find('\0'), text.size()));
            appendAll(tag == Needed ? file.needed : file.searchPath, split(text, ":"));
        }
    }

    std::string path_;
    std::string_view header_;
    std::size_t word_;
};

}  // namespace

std::string ElfFile::architecture() const {
    static const std::map<unsigned, std::string> names{
        {3, "x86"},  {8, "MIPS"},    {20, "PowerPC"},  {21, "PowerPC"}, {22, "S/390"},
        {40, "Arm"}, {62, "x86-64"}, {183, "AArch64"}, {243, "RISC-V"}, {258, "LoongArch"}};
    const auto found = names.find(machine);
    return formatText("{}-bit {}", bits,
                      found == names.end() ? formatText("machine type {}", machine) : found->second);
}

bool ElfFile::suitsThisProcess() const {
    static const std::optional<ElfFile> self = readElf(os::executablePath());
    return !self || (bits == self->bits && machine == self->machine);
}

std::optional<ElfFile> readElf(const std::string& path) {
    const std::string header = os::readPart(path, 0, 64);
    if (header.size() < 20 || !header.starts_with("\177ELF")) return std::nullopt;
    return Reader(path, header).read();
}

}  // namespace clscope::install
