#pragma once

#include "core/model/report.h"
#include "core/os/files.h"
#include "core/os/host.h"

namespace clscope::install {

/// FOLDER/NAME, with backslashes throughout where the folder has any.
inline std::string pathIn(std::string folder, std::string_view name) {
    const bool backslashes = contains(folder, "\\");
    if (!folder.ends_with('/') && !folder.ends_with('\\')) folder += '/';
    folder += name;
    return backslashes && !folder.starts_with('/') ? replaced(folder, "/", "\\") : folder;
}

/// The files and variables to be examined. Tests set `root` to a folder that holds a made-up
/// /sys, /dev, /proc and /etc. Paths going in and coming out never include it.
struct Machine {
    os::Environment environment;
    std::string root;

    [[nodiscard]] std::string variable(std::string_view name) const {
        return os::variable(environment, name);
    }
    [[nodiscard]] std::string onDisk(const std::string& path) const { return root + path; }
    [[nodiscard]] bool exists(const std::string& path) const { return os::exists(onDisk(path)); }
    [[nodiscard]] bool isFolder(const std::string& path) const { return os::isFolder(onDisk(path)); }
    [[nodiscard]] Strings list(const std::string& folder) const { return os::listFolder(onDisk(folder)); }
    /// The start of a file; empty when it cannot be read.
    [[nodiscard]] std::string read(const std::string& path, std::size_t most = 64 * kibi) const {
        return os::readPart(onDisk(path), 0, most);
    }
    [[nodiscard]] std::string realPath(const std::string& path) const {
        const std::string real = os::realPath(onDisk(path));
        return real.starts_with(root) ? real.substr(root.size()) : real;
    }
};

}  // namespace clscope::install
