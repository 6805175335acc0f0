#pragma once

#include "core/base/allowance.h"
#include "core/base/text.h"

namespace clscope::os {

/// The limits on this process, which its children inherit. What is unlimited is left out.
std::vector<Allowance> processAllowances();

/// The room in a folder, or in the nearest above it that exists, and whether code may run from there.
std::vector<Allowance> folderAllowances(const std::string& folder);

/// Known only on Linux.
bool isOnNoexecMount(const std::string& folder);

/// Empty when the one that is set does not exist.
std::string temporaryFolder();

/// A new folder of this user's, removed with all that it holds.
class ScratchFolder {
public:
    explicit ScratchFolder(const std::string& parent);
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    /// Empty if it could not be made.
    [[nodiscard]] const std::string& path() const { return path_; }

private:
    std::string path_;
};

}  // namespace clscope::os
