#include "core/formats/zip/zip.h"

#define ZLIB_CONST
#include <zlib.h>

#include "core/base/little_endian.h"
#include "core/base/units.h"

// The records are few and small, and zlib does the compressing. A zip library would have to be had for
// MinGW and for an old glibc too.

namespace clscope::zip {
namespace {

constexpr std::string_view memberMark = "PK\3\4";
constexpr std::string_view entryMark = "PK\1\2";
constexpr std::string_view endMark = "PK\5\6";
constexpr std::size_t memberHeaderSize = 30;
constexpr std::size_t entrySize = 46;
constexpr std::size_t endSize = 22;
/// A field that holds its largest value says that the true one is in a Zip64 record.
constexpr std::uint64_t tooLarge = 0xFFFFFFFF;
constexpr std::uint64_t tooMany = 0xFFFF;
constexpr std::uint64_t stored = 0;
constexpr std::uint64_t encryptedFlag = 1;
constexpr std::uint64_t utf8Flag = 0x800;

std::uint64_t checksumOf(std::string_view bytes) {
    return crc32(0, reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uInt>(bytes.size()));
}

z_stream streamBetween(std::string_view from, std::string& to) {
    return {.next_in = reinterpret_cast<const Bytef*>(from.data()),
            .avail_in = static_cast<uInt>(from.size()),
            .next_out = reinterpret_cast<Bytef*>(to.data()),
            .avail_out = static_cast<uInt>(to.size())};
}

std::optional<std::string> deflated(std::string_view bytes) {
    std::string packed(compressBound(static_cast<uLong>(bytes.size())), '\0');
    z_stream stream = streamBetween(bytes, packed);
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK)
        return std::nullopt;
    const bool whole = deflate(&stream, Z_FINISH) == Z_STREAM_END;
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return whole ? std::optional(std::move(packed)) : std::nullopt;
}

/// Never makes more than `size` bytes, whatever the stream holds.
std::optional<std::string> inflated(std::string_view packed, std::size_t size) {
    std::string bytes(size, '\0');
    z_stream stream = streamBetween(packed, bytes);
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) return std::nullopt;
    const bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.total_out == size;
    inflateEnd(&stream);
    return whole ? std::optional(std::move(bytes)) : std::nullopt;
}

/// The time and then the date, packed as MS-DOS had them.
std::string dosTime(std::string_view timestamp) {
    Strings parts = split(timestamp, "-T:Z");
    parts.resize(6);
    const auto part = [&](std::size_t index) { return parseUnsigned(parts[index]).value_or(1); };
    const std::uint64_t years = std::max<std::uint64_t>(part(0), 1980) - 1980;
    return littleEndian((part(3) << 11U) | (part(4) << 5U) | (part(5) / 2), 2) +
           littleEndian((years << 9U) | (part(1) << 5U) | part(2), 2);
}

tl::unexpected<std::string> damaged() {
    return failure("the zip file is damaged or cut short");
}

tl::unexpected<std::string> zip64() {
    return failure("the zip file is in the Zip64 format; unpack it first");
}

struct Entry {
    std::string name;
    std::string_view record;
};

/// The directory at the archive's end. Only there are a member's sizes always given.
Result<std::vector<Entry>> entriesOf(std::string_view archive) {
    if (archive.size() < endSize) return damaged();
    const std::size_t end = archive.rfind(endMark, archive.size() - endSize);
    if (end == std::string_view::npos) return damaged();
    const std::uint64_t start = readLittleEndian(archive, end + 16, 4);
    if (start == tooLarge) return zip64();
    if (start > end) return damaged();

    std::vector<Entry> entries;
    std::string_view rest = archive.substr(start, end - start);
    for (std::uint64_t count = readLittleEndian(archive, end + 10, 2); count > 0; --count) {
        const std::size_t nameSize = readLittleEndian(rest, 28, 2);
        const std::size_t size =
            entrySize + nameSize + readLittleEndian(rest, 30, 2) + readLittleEndian(rest, 32, 2);
        if (!rest.starts_with(entryMark) || size > rest.size()) return damaged();
        // Some of Windows' tools write its own separator.
        entries.push_back({.name = replaced(rest.substr(entrySize, nameSize), "\\", "/"), .record = rest});
        rest.remove_prefix(size);
    }
    return entries;
}

Result<std::string_view> findEntry(std::string_view archive, std::string_view name) {
    const auto entries = entriesOf(archive);
    if (!entries) return failure(entries.error());
    const std::string ending = formatText("/{}", name);
    auto found = std::ranges::find(*entries, name, &Entry::name);
    if (found == entries->end())
        found =
            std::ranges::find_if(*entries, [&](const Entry& each) { return each.name.ends_with(ending); });
    if (found == entries->end()) return failure(formatText("the zip file holds no {}", name));
    return found->record;
}

}  // namespace

Result<std::string> write(const std::vector<NamedFile>& files, std::string_view timestamp) {
    const std::string version = littleEndian(20, 2);
    const std::string time = dosTime(timestamp);
    std::string archive;
    std::string directory;
    for (const NamedFile& file : files) {
        if (files.size() >= tooMany || file.name.size() >= tooMany ||
            archive.size() + file.contents.size() >= tooLarge / 2)
            return failure("there is too much for a zip file");
        const auto packed = deflated(file.contents);
        if (!packed) return failure("there is no memory left to make the zip file");
        // What a member's header and its entry in the directory both say.
        const std::string facts = join(
            {version, littleEndian(utf8Flag, 2), littleEndian(Z_DEFLATED, 2), time,
             littleEndian(checksumOf(file.contents), 4), littleEndian(packed->size(), 4),
             littleEndian(file.contents.size(), 4), littleEndian(file.name.size(), 2), littleEndian(0, 2)},
            "");
        // Made on Unix, or unzip takes the name for one in a DOS code page; and there, a file with mode 644.
        directory += join({std::string(entryMark), littleEndian(0x300 + 20, 2), facts, littleEndian(0, 6),
                           littleEndian(0100644U << 16U, 4), littleEndian(archive.size(), 4), file.name},
                          "");
        archive += join({std::string(memberMark), facts, file.name, *packed}, "");
    }
    return join({archive, directory, std::string(endMark), littleEndian(0, 4), littleEndian(files.size(), 2),
                 littleEndian(files.size(), 2), littleEndian(directory.size(), 4),
                 littleEndian(archive.size(), 4), littleEndian(0, 2)},
                "");
}

bool isArchive(std::string_view bytes) {
    return bytes.starts_with(memberMark) || bytes.starts_with(endMark);
}

Result<Strings> memberNames(std::string_view archive) {
    return entriesOf(archive).map([](const std::vector<Entry>& entries) {
        Strings names;
        for (const Entry& entry : entries) names.push_back(entry.name);
        return names;
    });
}

Result<std::string> readMember(std::string_view archive, std::string_view name, std::size_t limit) {
    const auto entry = findEntry(archive, name);
    if (!entry) return failure(entry.error());
    const std::uint64_t method = readLittleEndian(*entry, 10, 2);
    const std::uint64_t packedSize = readLittleEndian(*entry, 20, 4);
    const std::uint64_t size = readLittleEndian(*entry, 24, 4);
    const std::uint64_t header = readLittleEndian(*entry, 42, 4);
    if (readLittleEndian(*entry, 8, 2) & encryptedFlag)
        return failure("the zip file needs a password; unpack it first");
    if (method != stored && method != Z_DEFLATED)
        return failure(formatText("the zip file is packed by method {}; unpack it first", method));
    if (packedSize == tooLarge || size == tooLarge || header == tooLarge) return zip64();
    if (size > limit) {
        return failure(formatText("{} in the zip file is larger than {}", name, formatBytes(limit)));
    }

    const std::uint64_t start = header + memberHeaderSize + readLittleEndian(archive, header + 26, 2) +
                                readLittleEndian(archive, header + 28, 2);
    if (start + packedSize > archive.size() || !archive.substr(header).starts_with(memberMark))
        return damaged();
    const std::string_view packed = archive.substr(start, packedSize);
    auto bytes = method == stored ? std::optional<std::string>(packed) : inflated(packed, size);
    if (!bytes || bytes->size() != size || checksumOf(*bytes) != readLittleEndian(*entry, 16, 4))
        return damaged();
    return std::move(*bytes);
}

}  // namespace clscope::zip
