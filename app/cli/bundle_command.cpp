#include "app/cli/gather.h"
#include "core/files/bundles.h"
#include "core/formats/export/bundle.h"

namespace clscope::cli {

Result<Exit> bundle(const Options& options) {
    const auto suite = suiteOf(options);
    if (!suite) return failure(suite.error());
    const files::Output output{.path = options.subject, .content = files::Content::Bundle};
    if (const auto safe = checkOutputs(options, files::Content::Report, suite->paths, {output}); !safe)
        return failure(safe.error());
    // Figures are in a bundle only when they are asked for: a fault does not need them.
    const scenario::TaskIds tasks =
        options.only ? scenario::allTasks() : scenario::TaskIds{.checks = scenario::allTasks().checks};
    const auto gathered = gather(options, {.depth = Depth::Formats, .examine = true}, tasks, *suite);
    if (!gathered) return failure(gathered.error());

    const auto parts = exporting::bundleFiles(*gathered);
    const auto written = files::writeBundle(parts, options.subject, options.force);
    const auto delivered = deliverReport(options, *gathered, {.notes = false});
    if (!written || !delivered) return failure(written ? delivered.error() : written.error());
    Strings names;
    for (const NamedFile& file : parts) names.push_back(file.name);
    say(formatText("\nWrote {}:\n  {}", options.subject, join(names, "\n  ")));
    for (const std::string& kept : *written) say(kept);
    return gathered->complete ? Exit::Done : cancelled();
}

}  // namespace clscope::cli
