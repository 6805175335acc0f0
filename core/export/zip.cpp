#include <minizip/zip.h>

#include "core/export/bundle.h"
#include "core/os/host.h"

namespace clscope::exporting {
namespace {

/// The archive is made in memory, so that the file can be written whole or not at all.
struct MemoryFile {
    std::string bytes;
    std::size_t position = 0;

    static MemoryFile& at(void* stream) { return *static_cast<MemoryFile*>(stream); }

    zlib_filefunc_def functions() {
        return {
            .zopen_file = [](void* self, const char* /*name*/, int /*mode*/) { return self; },
            .zread_file = [](void* /*self*/, void* /*stream*/, void* /*into*/, uLong /*size*/) -> uLong {
                return 0;
            },
            .zwrite_file =
                [](void* self, void* /*stream*/, const void* from, uLong size) {
                    at(self).bytes.replace(at(self).position, size, static_cast<const char*>(from), size);
                    at(self).position += size;
                    return size;
                },
            .ztell_file = [](void* self, void* /*stream*/) { return static_cast<long>(at(self).position); },
            .zseek_file = [](void* self, void* /*stream*/, uLong offset, int origin) -> long {
                const std::size_t base =
                    origin == ZLIB_FILEFUNC_SEEK_END ? at(self).bytes.size() : at(self).position;
                at(self).position = offset + (origin == ZLIB_FILEFUNC_SEEK_SET ? 0 : base);
                return 0;
            },
            .zclose_file = [](void* /*self*/, void* /*stream*/) { return 0; },
            .zerror_file = [](void* /*self*/, void* /*stream*/) { return 0; },
            .opaque = this};
    }
};

zip_fileinfo datedToday() {
    const Strings date = split(os::timestamp(), "-T");
    const auto part = [&](std::size_t index) {
        return static_cast<int>(parseUnsigned(date.at(index)).value_or(1));
    };
    zip_fileinfo info{};
    info.tmz_date.tm_year = part(0);
    info.tmz_date.tm_mon = part(1) - 1;
    info.tmz_date.tm_mday = part(2);
    return info;
}

}  // namespace

Result<std::string> zipped(const std::vector<NamedFile>& files) {
    MemoryFile memory;
    zlib_filefunc_def functions = memory.functions();
    const zip_fileinfo info = datedToday();
    zipFile archive = zipOpen2("bundle", APPEND_STATUS_CREATE, nullptr, &functions);
    const bool written =
        archive && std::ranges::all_of(files, [&](const NamedFile& file) {
            return zipOpenNewFileInZip(archive, file.name.c_str(), &info, nullptr, 0, nullptr, 0, nullptr,
                                       Z_DEFLATED, Z_DEFAULT_COMPRESSION) == ZIP_OK &&
                   zipWriteInFileInZip(archive, file.contents.data(),
                                       static_cast<unsigned>(file.contents.size())) == ZIP_OK &&
                   zipCloseFileInZip(archive) == ZIP_OK;
        });
    if (!archive || zipClose(archive, nullptr) != ZIP_OK || !written)
        return failure("Cannot make the zip file: out of memory.");
    return memory.bytes;
}

}  // namespace clscope::exporting
