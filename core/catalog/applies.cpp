#include "core/catalog/applies.h"

#include "core/catalog/claims.h"

namespace clscope::catalog {

std::optional<bool> applies(const Property& property, const Answers& answers,
                            std::optional<Version> version) {
    const Condition& condition = property.condition;
    if (condition.since && version.value_or(Version{1, 0}) >= *condition.since) return true;
    std::optional<bool> extended = false;
    if (!condition.extension.empty()) extended = claims::knownExtension(answers, condition.extension);
    if (extended == false && condition.since && !version) return std::nullopt;
    return extended;
}

}  // namespace clscope::catalog
