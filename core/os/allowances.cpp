#include "core/os/allowances.h"

#include <filesystem>
#include <random>

#include "core/os/files.h"

namespace clscope::os {
namespace {

std::filesystem::path utf8Path(const std::string& path) {
    return std::u8string(path.begin(), path.end());
}

}  // namespace

std::vector<Allowance> folderAllowances(const std::string& folder) {
    std::string nearest = folder;
    while (!exists(nearest) && parentFolder(nearest) != nearest) nearest = parentFolder(nearest);
    std::vector<Allowance> found;
    std::error_code error;
    // Some file systems give no size at all.
    if (const auto space = std::filesystem::space(utf8Path(nearest), error); !error && space.capacity > 0)
        found.push_back({Resource::Disk, space.available, folder});
    if (isOnNoexecMount(nearest)) found.push_back({Resource::Execution, 0, folder});
    return found;
}

std::string temporaryFolder() {
    std::error_code error;
    const std::u8string path = std::filesystem::temp_directory_path(error).u8string();
    return {path.begin(), path.end()};
}

ScratchFolder::ScratchFolder(const std::string& parent) {
    const std::string path = formatText("{}/clscope-{:08x}", parent, std::random_device()());
    std::error_code error;
    if (parent.empty() || !std::filesystem::create_directory(utf8Path(path), error)) return;
    std::filesystem::permissions(utf8Path(path), std::filesystem::perms::owner_all, error);
    path_ = path;
}

ScratchFolder::~ScratchFolder() {
    std::error_code error;
    if (!path_.empty()) std::filesystem::remove_all(utf8Path(path_), error);
}

}  // namespace clscope::os
