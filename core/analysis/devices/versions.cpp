#include "core/analysis/devices/versions.h"

#include "core/catalog/claims.h"

namespace clscope::analysis {

std::optional<Version> headerVersion(const Report& report) {
    if (!report.installation || report.installation->headers.empty()) return std::nullopt;
    return report.installation->headers.front().version;
}

VersionRow versionsFor(const Report& report, const Device& device) {
    return {.compiles = headerVersion(report),
            .links = report.loader ? report.loader->exports : std::nullopt,
            .runs = claims::callableVersion(report.platformOf(device), device)};
}

}  // namespace clscope::analysis
