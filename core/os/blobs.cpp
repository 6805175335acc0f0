#include "core/os/blobs.h"

#include <cerrno>
#include <filesystem>
#include <fstream>

#include "core/os/files.h"

namespace clscope::os {
namespace {

std::filesystem::path nativePath(const std::string& path) {
    return std::u8string(path.begin(), path.end());
}

}  // namespace

Result<Blob> openBlob(const std::string& path) {
    std::error_code error;
    const std::uint64_t size = std::filesystem::file_size(nativePath(path), error);
    // A pipe can be read only once, and a folder not at all: readFile() has the words for each case.
    if (error || !isReadable(path)) return readFile(path).map(blobOf);
    return Blob{
        .size = size,
        .read = [path](std::uint64_t offset, std::size_t count) { return readPart(path, offset, count); },
        .path = path};
}

Result<> writeInPieces(const std::string& path, const std::function<void(const Append&)>& produce) {
    const std::string partial = path + ".partial";
    std::ofstream file(nativePath(partial), std::ios::binary);
    produce([&](std::string_view piece) {
        file.write(piece.data(), static_cast<std::streamsize>(piece.size()));
    });
    file.close();
    if (file) return renameFile(partial, path);
    const std::string why = std::generic_category().message(errno);
    (void)removeFile(partial);
    return failure(formatText("Cannot write {}: {}.", path, why));
}

}  // namespace clscope::os
