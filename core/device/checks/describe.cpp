#include "core/device/checks/describe.h"

#include <numeric>

namespace clscope::checks {

Argument input(std::string name, Element element, Values values) {
    return {
        .name = std::move(name), .element = element, .count = values.size(), .initial = std::move(values)};
}

Argument scalar(std::string name, std::uint32_t value) {
    Argument argument = input(std::move(name), Element::UInt, {static_cast<double>(value)});
    argument.storage = Storage::Scalar;
    return argument;
}

Argument output(std::string name, Element element, Values low, Values high) {
    constexpr double marker = 77;
    constexpr double otherMarker = 177;
    Argument argument = input(std::move(name), element, tabulate(low.size(), [&](std::uint32_t i) {
                                  return within(marker, low[i], high[i]) ? otherMarker : marker;
                              }));
    argument.low = std::move(low);
    argument.high = std::move(high);
    return argument;
}

Argument output(std::string name, Element element, const Values& exactly) {
    return output(std::move(name), element, exactly, exactly);
}

Argument changed(std::string name, Element element, Values before, const Values& after) {
    Argument argument = output(std::move(name), element, after);
    argument.initial = std::move(before);
    return argument;
}

Experiment singleLaunch(std::string_view source, std::string kernel, std::vector<Argument> arguments,
                        Numbers global, Numbers local) {
    Numbers all(arguments.size());
    std::iota(all.begin(), all.end(), 0);
    return {.source = std::string(source),
            .arguments = std::move(arguments),
            .launches = {{.kernel = std::move(kernel),
                          .arguments = all,
                          .global = std::move(global),
                          .local = std::move(local)}}};
}

}  // namespace clscope::checks
