#pragma once

#include <string>
#include <string_view>

#include "core/base/result.h"

// Text from drivers and files, made harmless.

namespace clscope {

/// Valid UTF-8: what is not a character becomes U+FFFD.
std::string validUtf8(std::string_view bytes);

/// Text that cannot steer a terminal or reorder its neighbours. Control characters other than
/// line feed and tab, and the marks that change the writing direction, are spelt out as escapes.
std::string printable(std::string_view text);

/// As printable(), on one line.
std::string printableLine(std::string_view text);

/// A file's text as UTF-8 with line feeds. It is read as UTF-8 unless a byte-order mark says UTF-16.
/// The error completes "Cannot open FILE: …".
Result<std::string> decodeTextFile(std::string_view bytes);

/// At most `most` bytes, cut between characters and marked with an ellipsis.
std::string shortened(std::string_view text, std::size_t most);

/// How many characters a line of valid UTF-8 holds.
std::size_t characterCount(std::string_view text);

/// One word for a POSIX shell. A leading "~/" is left for the shell to expand.
std::string shellQuoted(std::string_view word);

}  // namespace clscope
