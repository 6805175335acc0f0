#include "app/cli/gather.h"

namespace clscope::cli {

Result<Exit> show(const Options& options) {
    return checkOutputs(options, files::Content::Report, {options.subject})
        .and_then([&] { return opened(options); })
        .and_then([&](const Report& shown) {
            return deliverReport(options, shown, {.installation = true, .properties = true});
        })
        .map([] { return Exit::Done; });
}

}  // namespace clscope::cli
