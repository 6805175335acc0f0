#include "core/model/experiment.h"

#include <cmath>

namespace clscope {

std::size_t sizeOf(Element element) {
    if (element == Element::UChar) return 1;
    return element == Element::ULong || element == Element::Double ? 8 : 4;
}

bool within(double actual, double low, double high) {
    return std::isnan(low) ? std::isnan(actual) : actual >= low && actual <= high;
}

}  // namespace clscope
