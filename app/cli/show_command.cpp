#include "app/cli/gather.h"
#include "core/import/open.h"

namespace clscope::cli {

Result<Exit> show(const Options& options) {
    return checkOutputs(options)
        .and_then([&] { return importing::openReport(options.subject); })
        .and_then([&](Report opened) { return narrowed(options, std::move(opened)); })
        .and_then([&](const Report& shown) {
            return deliverReport(options, shown, {.installation = true, .properties = true});
        })
        .map([] { return Exit::Done; });
}

}  // namespace clscope::cli
