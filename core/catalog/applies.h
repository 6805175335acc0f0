#pragma once

#include "core/catalog/properties.h"

namespace clscope::catalog {

/// Whether a platform or device of this version, with these answers, may be asked for the property.
/// Unknown where the version or the extensions that would decide it are.
std::optional<bool> applies(const Property& property, const Answers& answers, std::optional<Version> version);

}  // namespace clscope::catalog
