#pragma once

#include <optional>

#include "core/base/text.h"

namespace clscope::install {

struct ElfFile {
    unsigned bits = 0;
    unsigned machine = 0;
    bool isLibrary = false;
    Strings needed;
    /// Its own folders to search for those, with $ORIGIN left as it is.
    Strings searchPath;

    /// "64-bit AArch64".
    [[nodiscard]] std::string architecture() const;
    /// Whether this program could load it.
    [[nodiscard]] bool suitsThisProcess() const;
};

/// Nothing for a file that is not ELF. A damaged one gives as much as can be read.
std::optional<ElfFile> readElf(const std::string& path);

}  // namespace clscope::install
