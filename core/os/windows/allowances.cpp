#include "core/os/allowances.h"

namespace clscope::os {

std::vector<Allowance> processAllowances() {
    return {};
}

bool isOnNoexecMount(const std::string& /*folder*/) {
    return false;
}

}  // namespace clscope::os
