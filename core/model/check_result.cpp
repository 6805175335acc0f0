#include "core/model/check_result.h"

namespace clscope {

std::string describe(const Repeats& repeats) {
    return formatText("It failed in {} of {}, {} with -cl-opt-disable.", repeats.failures,
                      counted(repeats.runs, "run"), repeats.failsUnoptimised ? "also" : "but not");
}

}  // namespace clscope
