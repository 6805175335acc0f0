#pragma once

#include "core/base/text.h"
#include "core/base/version.h"

namespace clscope::catalog {

/// The functions that one version of OpenCL added.
struct ApiRelease {
    Version version;
    Strings functions;
};

/// Oldest first. For 1.0 it holds only the functions without which nothing can be listed.
const std::vector<ApiRelease>& apiReleases();

}  // namespace clscope::catalog
