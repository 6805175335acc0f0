#pragma once

#include "core/base/result.h"
#include "core/base/text.h"

// Just enough reading of a kernel's source to recognise the usual mistakes where a compiler's log does not
// say.

namespace clscope::analysis {

/// A kernel file's text, however an editor saved it. The error completes "Cannot open FILE: …".
Result<std::string> kernelText(std::string_view bytes);

struct Token {
    std::string_view text;
    std::size_t offset = 0;
    std::size_t line = 1;
};

/// Words, strings and single marks, without comments. They point into `source`.
std::vector<Token> tokenise(std::string_view source);

/// An image argument that write_image is called on.
struct WrittenImage {
    Token type;
    Token name;
    /// Its access qualifier, where it has one.
    std::optional<Token> access;
    std::size_t writeLine = 0;
    bool alsoRead = false;
};

std::vector<WrittenImage> writtenImages(const std::vector<Token>& tokens);

}  // namespace clscope::analysis
