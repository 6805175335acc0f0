#include "core/catalog/checks.h"

#include "described/checks.h"

namespace clscope::catalog {

std::span<const CheckInfo> searchingChecks() {
    return described::checks::all;
}

}  // namespace clscope::catalog
