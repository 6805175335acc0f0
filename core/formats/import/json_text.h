#pragma once

#include "core/formats/import/paste.h"

// JSON that has been pasted: wrapped, surrounded by prose, or cut short.

namespace clscope::importing {

/// A paste's lines as one, with a blank for each break, since mail programs wrap inside strings too.
class JoinedLines {
public:
    explicit JoinedLines(Paste& paste);

    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] std::uint32_t lineNumberAt(std::size_t offset) const;
    /// Marks the lines that reach into that stretch as understood.
    void markUnderstood(std::size_t from, std::size_t to);

private:
    [[nodiscard]] std::size_t lineAt(std::size_t offset) const;

    Paste& paste_;
    std::string text_;
    std::vector<std::size_t> starts_;
    /// The lines that are a driver's messages, and no part of the text.
    std::vector<bool> skipped_;
};

bool mentions(const Paste& paste, std::string_view part);

struct JsonExtent {
    /// Up to the end of the value; if that is missing, of the last object inside it.
    std::size_t length = 0;
    /// The brackets that are open there, as they would be closed.
    std::string closers;
    bool whole = false;
};

/// Of the value with which `text` starts.
JsonExtent jsonExtent(std::string_view text);

/// How many items each of an object's lists holds, for those with more than one.
std::map<std::string_view, std::size_t> listLengths(std::string_view object);

/// Where the first object whose first key is one of `keys` starts.
std::optional<std::size_t> findObject(std::string_view text, std::initializer_list<std::string_view> keys);

}  // namespace clscope::importing
