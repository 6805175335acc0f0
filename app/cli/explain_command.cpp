#include "app/cli/gather.h"
#include "core/present/answers.h"

namespace clscope::cli {

Result<Exit> explain(const Options& options) {
    const auto errors = catalog::findErrors(options.subject);
    if (errors.empty())
        return failure(
            formatText("\"{}\" is not an OpenCL error code. Give a number such as -54, or a name such as "
                       "CL_OUT_OF_RESOURCES.",
                       options.subject));
    const auto explored =
        std::ranges::any_of(errors, present::needsReport) ? gather(options, {}, {}) : Report{};
    if (!explored) return failure(explored.error());

    present::Document text;
    for (const catalog::ErrorCode& error : errors) appendAll(text, present::explanation(error, *explored));
    return deliver(options, {}, text).map([] { return Exit::Done; });
}

}  // namespace clscope::cli
