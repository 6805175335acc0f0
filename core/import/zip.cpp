#include "core/import/zip.h"

#include <array>
#include <memory>

#include <minizip/unzip.h>

#include "core/os/files.h"

namespace clscope::importing {
namespace {

/// The archive may have come through a pipe, so it is read from memory.
struct ArchiveBytes {
    std::string_view bytes;
    std::size_t position = 0;

    static ArchiveBytes& at(void* stream) { return *static_cast<ArchiveBytes*>(stream); }

    zlib_filefunc_def functions() {
        return {
            .zopen_file = [](void* self, const char* /*name*/, int /*mode*/) { return self; },
            .zread_file = [](void* self, void* /*stream*/, void* into, uLong size) -> uLong {
                const std::size_t count =
                    at(self).bytes.copy(static_cast<char*>(into), size, at(self).position);
                at(self).position += count;
                return count;
            },
            .ztell_file = [](void* self, void* /*stream*/) { return static_cast<long>(at(self).position); },
            .zseek_file = [](void* self, void* /*stream*/, uLong offset, int origin) -> long {
                const std::size_t base =
                    origin == ZLIB_FILEFUNC_SEEK_END ? at(self).bytes.size() : at(self).position;
                const std::size_t target = offset + (origin == ZLIB_FILEFUNC_SEEK_SET ? 0 : base);
                if (target > at(self).bytes.size()) return -1;
                at(self).position = target;
                return 0;
            },
            .zclose_file = [](void* /*self*/, void* /*stream*/) { return 0; },
            .zerror_file = [](void* /*self*/, void* /*stream*/) { return 0; },
            .opaque = this};
    }
};

tl::unexpected<std::string> damagedZip() {
    return failure("it is a zip file that is damaged, encrypted or cut short");
}

Result<std::string> currentFile(unzFile zip, std::string_view name) {
    if (unzOpenCurrentFile(zip) != UNZ_OK) return damagedZip();
    std::string contents;
    std::array<char, 65536> block{};
    // The size that an archive states is not trusted.
    while (contents.size() <= os::largestInput) {
        const int count = unzReadCurrentFile(zip, block.data(), block.size());
        if (count < 0 || (count == 0 && unzCloseCurrentFile(zip) != UNZ_OK)) return damagedZip();
        if (count == 0) return contents;
        contents.append(block.data(), static_cast<std::size_t>(count));
    }
    return failure(formatText("its {} is larger than {}", name, formatBytes(os::largestInput)));
}

}  // namespace

bool isZip(std::string_view bytes) {
    return bytes.starts_with("PK\x03\x04") || bytes.starts_with("PK\x05\x06");
}

Result<std::string> fileInZip(std::string_view archive, std::string_view name) {
    ArchiveBytes memory{archive};
    zlib_filefunc_def functions = memory.functions();
    const std::unique_ptr<void, int (*)(unzFile)> zip(unzOpen2("bundle", &functions), unzClose);
    if (!zip) return damagedZip();
    for (int status = unzGoToFirstFile(zip.get()); status == UNZ_OK; status = unzGoToNextFile(zip.get())) {
        std::array<char, 1024> path{};
        if (unzGetCurrentFileInfo(zip.get(), nullptr, path.data(), path.size() - 1, nullptr, 0, nullptr, 0) !=
            UNZ_OK) {
            return damagedZip();
        }
        if (fileName(path.data()) == name) return currentFile(zip.get(), name);
    }
    return failure(formatText("it is a zip file with no {} in it", name));
}

}  // namespace clscope::importing
