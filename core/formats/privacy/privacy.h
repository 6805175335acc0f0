#pragma once

#include "core/model/json/each_text.h"
#include "core/model/report.h"

namespace clscope::analysis {

/// Takes user names, home folders and host names out of text.
class Scrubber {
public:
    /// `host` is the machine that the text is about, and `reader` the one that this program runs on. The
    /// reader's host name stays, since the files of a cluster's nodes are called by theirs.
    explicit Scrubber(const Host& host, const Host& reader = {});
    /// For text from a driver or the system.
    void operator()(std::string& text) const;
    /// For our own sentences and ids. A name that is also a word, or is part of an id, goes only where it
    /// stands in a path or an address.
    void inProse(std::string& text) const;

    /// For every string that the fields() of a value name, source code aside.
    void throughout(auto& value) const {
        json::eachText(value, [this](std::string& text, TextKind kind) {
            if (kind != TextKind::Code) scrub(text, kind == TextKind::Own);
        });
    }

private:
    struct Home {
        std::string path;
        bool windows = false;
    };
    struct Name {
        std::string text;
        std::string_view standIn;
        bool isWord = false;
        /// In what another machine says, such a word is no name.
        bool isReaders = false;
    };

    void scrub(std::string& text, bool prose) const;

    std::vector<Home> homes_;
    std::vector<Name> names_;
};

/// The report without those, and without device UUIDs. Call it before leaving any device out.
/// A comparison or a selection is private because it is made from such reports.
Report anonymised(Report report, const Host& reader = {});

}  // namespace clscope::analysis
