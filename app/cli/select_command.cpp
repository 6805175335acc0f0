#include "app/cli/gather.h"
#include "core/analysis/requirements/requirements.h"
#include "core/formats/json/answer_json.h"
#include "core/present/answers.h"

namespace clscope::cli {

Result<Exit> select(const Options& options) {
    const auto requirements = analysis::parseRequirements(options.require);
    if (!requirements) return failure(requirements.error());
    const bool live = options.subject.empty();
    if (const auto safe =
            checkOutputs(options, files::Content::Other, live ? Strings{} : Strings{options.subject});
        !safe)
        return failure(safe.error());
    const auto explored =
        live
            ? gather(options, {}, {.checks = options.verify ? analysis::checksFor(*requirements) : Strings{}})
            : opened(options);
    if (!explored) return failure(explored.error());

    const Selection selection = analysis::selectDevices(*explored, *requirements, options.verify);
    const auto delivered = deliver(
        options, [&](exporting::Form /*json*/) { return json::writeSelection(selection); },
        present::selection(selection));
    if (!delivered) return failure(delivered.error());
    if (live && !explored->complete) return cancelled();
    return selection.matches.empty() ? Exit::AnswerIsNo : Exit::Done;
}

}  // namespace clscope::cli
