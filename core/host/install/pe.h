#pragma once

#include <optional>

#include "core/base/text.h"

namespace clscope::install {

/// A Windows program or library.
struct PeFile {
    unsigned bits = 0;
    unsigned machine = 0;
    bool isLibrary = false;
    /// The libraries without which it does not load.
    Strings needed;

    /// "32-bit x86".
    [[nodiscard]] std::string architecture() const;
};

/// Nothing for a file that is not PE. A damaged one gives as much as can be read.
std::optional<PeFile> readPe(const std::string& path);

}  // namespace clscope::install
