#include "core/model/trace.h"

namespace clscope {

void Trace::keepLongestSpans(std::size_t most) {
    if (spans.size() > most) {
        std::ranges::sort(spans, std::greater<>(), &Span::seconds);
        spansLeftOut += spans.size() - most;
        spans.resize(most);
    }
    std::ranges::sort(spans, {}, &Span::start);
}

}  // namespace clscope
