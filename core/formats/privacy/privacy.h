#pragma once

#include "core/model/report.h"

namespace clscope::analysis {

/// Takes a machine's user name, home folder and host name out of text.
class Scrubber {
public:
    explicit Scrubber(const Host& host);
    /// For text from a driver or the system.
    void operator()(std::string& text) const;
    /// For our own sentences, where a user called "will" or "mark" must not cost a word. A name
    /// goes only where it stands in a path or an address.
    void inProse(std::string& text) const;

private:
    void scrub(std::string& text, bool prose) const;

    bool windows_;
    std::string home_;
    std::vector<std::pair<std::string, std::string>> names_;
};

/// The report without those, and without device UUIDs. Call it before leaving any device out.
Report anonymised(Report report);

}  // namespace clscope::analysis
