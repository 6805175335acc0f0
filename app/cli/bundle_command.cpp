#include "app/cli/gather.h"
#include "core/formats/export/bundle.h"

namespace clscope::cli {

Result<Exit> bundle(const Options& options) {
    if (const auto writable = exporting::checkBundlePath(options.subject); !writable)
        return failure(writable.error());
    // Figures are in a bundle only when they are asked for: a fault does not need them.
    const catalog::TaskIds tasks =
        options.only ? catalog::allTasks() : catalog::TaskIds{.checks = catalog::allTasks().checks};
    const auto gathered = gather(options, {.depth = Depth::Formats, .examine = true}, tasks);
    if (!gathered) return failure(gathered.error());

    const auto files = exporting::bundleFiles(*gathered);
    const auto written = exporting::writeBundle(files, options.subject);
    const auto delivered = deliverReport(options, *gathered, {.notes = false});
    if (!written || !delivered) return failure(written ? delivered.error() : written.error());
    Strings names;
    for (const NamedFile& file : files) names.push_back(file.name);
    say(formatText("\nWrote {}:\n  {}", options.subject, join(names, "\n  ")));
    return gathered->complete ? Exit::Done : cancelled();
}

}  // namespace clscope::cli
