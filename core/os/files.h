#pragma once

#include <string>
#include <string_view>

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/base/units.h"

// Paths are UTF-8. Errors are sentences that name the file and the cause.

namespace clscope::os {

/// The largest file that is opened.
inline constexpr std::size_t largestInput = 32 * mebi;

/// A whole file, refused when it holds more than `limit` bytes.
Result<std::string> readFile(const std::string& path, std::size_t limit = largestInput);
Result<std::string> readStandardInput();

/// Up to `count` bytes from `offset`; empty for anything but a readable, regular file.
std::string readPart(const std::string& path, std::uint64_t offset, std::size_t count);

/// Writes the file whole or not at all: after a failure, an older file is as it was.
Result<> writeFile(const std::string& path, std::string_view contents);
/// Whether writeFile() is likely to succeed, so that a long run need not end in a refusal.
Result<> checkWritable(const std::string& path);
Result<> writeStandardOutput(std::string_view contents);
void writeStandardError(std::string_view text);
Result<> makeFolders(const std::string& path);

bool exists(const std::string& path);
bool isFolder(const std::string& path);
bool isReadable(const std::string& path);
/// Whether the folder can be written, or created if it is absent.
bool canCreateIn(const std::string& folder);
/// The names in a folder, sorted; none when it cannot be read.
Strings listFolder(const std::string& path);
/// With links resolved; `path` itself when that fails.
std::string realPath(const std::string& path);
std::string parentFolder(const std::string& path);

struct NodeAccess {
    std::string group;
    bool denied = false;
    /// The group database has the user in the group, and this process is not.
    bool needsNewLogin = false;
};

/// Whether this process may read and write a device node, access lists included. Not on Windows.
NodeAccess nodeAccess(const std::string& path);

}  // namespace clscope::os
