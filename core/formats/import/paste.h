#pragma once

#include "core/base/result.h"
#include "core/base/text.h"

namespace clscope::importing {

/// A line that is not blank.
struct Line {
    /// Trimmed, and without colour codes, quote marks or a log's prefix.
    std::string text;
    std::uint32_t number = 0;
    /// Its length as it came, which shows where a mail program or a terminal had to break it.
    std::uint32_t width = 0;
    bool afterBlank = false;
    /// Whether blanks stood between it and the line before.
    bool spaced = false;
    bool understood = false;
};

struct Paste {
    std::vector<Line> lines;
    /// Nothing ends the last line, so its value may have been cut.
    bool endsMidLine = false;
    /// A blank line follows the last one, so nothing of its value is missing.
    bool endsBlank = false;
};

/// Takes off what chats, mail programs, terminals and logs put around a listing. `text` is decoded already.
Result<Paste> cleanPaste(std::string_view text);

/// The length of the "[POCL/0]" with which `clinfo --raw` starts a line; zero when there is none.
std::size_t rawTagLength(std::string_view line);

}  // namespace clscope::importing
