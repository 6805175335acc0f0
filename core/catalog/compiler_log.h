#pragma once

#include "core/base/text.h"

// The forms in which compilers and linkers say things.

namespace clscope::catalog {

struct LogMessage {
    /// As the compiler calls it. Each has its own name for the source that it was handed.
    std::string file;
    std::uint64_t line = 0;
    bool isError = false;
    std::string text;
};

/// A compiler's "file:12:3: error: …" or "line 12: error: …"; nothing for any other line of a log.
std::optional<LogMessage> parseLogLine(std::string_view line);
/// The errors that name a line, in order.
std::vector<LogMessage> errorsIn(std::string_view log);

/// About `most` bytes of a log. What goes is the warnings before the first error, and then the end.
std::string shortenedLog(std::string_view log, std::size_t most);

/// The name that an error calls undeclared. Empty for any other error.
std::string undeclaredName(const LogMessage& error);
/// The header that an error calls missing. Empty for any other error.
std::string missingHeader(const LogMessage& error);
bool isSyntaxError(const LogMessage& error);
/// The words that an error quotes, and the extensions that it names. A suggested spelling is left out.
Strings namesIn(const LogMessage& error);

/// What a linker could not find.
struct Unresolved {
    /// As the source has it.
    std::string name;
    /// Whether its symbol is that of an overloaded function, as those of built-ins are.
    bool overloaded = false;
};

std::vector<Unresolved> unresolvedIn(std::string_view log);
/// Whether the compiler says that it has itself gone wrong.
bool admitsInternalError(std::string_view log);

/// A kind of memory of which a back end says that the program needs too much.
struct Overflow {
    enum class Of : std::uint8_t { Local, Constant, Arguments };
    Of memory = Of::Local;
    std::uint64_t needed = 0;
    std::uint64_t available = 0;
};

std::optional<Overflow> overflowIn(std::string_view log);

}  // namespace clscope::catalog
