#pragma once

#include "core/base/result.h"
#include "core/base/text.h"

// The one rule by which no output destroys a file. Errors are sentences.

namespace clscope::files {

enum class Content : std::uint8_t {
    Report,    ///< One of a report's forms.
    Bundle,    ///< A zip file or a folder, for writeBundle().
    Scenario,  ///< It may replace another scenario file.
    Other,     ///< A comparison, a reproducer, a picture: anything from which no report can be had again.
};

struct Output {
    std::string path;
    Content content = Content::Other;
};

/// Whether it is likely to be written, so that a long run need not end in a refusal.
Result<> checkWritable(const Output& output);

/// Refuses an output that would replace an input, another output, a source file or, unless it is a form
/// of one, a report. Among the inputs, "-" is standard input and a folder is the bundle in it.
Result<> checkHarmless(const std::vector<Output>& outputs, const Strings& inputs);

/// Writes one file, if checkHarmless() lets it.
Result<> save(const Output& output, std::string_view contents, const Strings& inputs);

}  // namespace clscope::files
