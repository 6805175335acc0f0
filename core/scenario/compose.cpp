#include "core/scenario/compose.h"

namespace clscope::scenario {

Expect between(std::string name, Element element, const Values& low, const Values& high) {
    const Data least = dataOf(low, Element::Double);
    const Data greatest = dataOf(high, Element::Double);
    if (const Data exactly = dataOf(low, element); least == greatest && exactly.values() == low)
        return {.name = std::move(name), .values = exactly};
    return {.name = std::move(name), .low = least, .high = greatest};
}

Argument input(std::string name, Element element, const Values& values) {
    return {{.name = std::move(name), .type = {element}, .data = dataOf(values, element)}};
}

Argument scalar(std::string name, std::uint32_t value) {
    Argument argument = input(std::move(name), Element::UInt, {static_cast<double>(value)});
    argument.create.storage = Storage::Scalar;
    return argument;
}

Argument output(std::string name, Element element, const Values& low, const Values& high) {
    constexpr double marker = 77;
    constexpr double otherMarker = 177;
    Expect expect = between(name, element, low, high);
    Argument argument = input(std::move(name), element, tabulate(low.size(), [&](std::uint32_t i) {
                                  return low[i] <= marker && marker <= high[i] ? otherMarker : marker;
                              }));
    argument.expect = std::move(expect);
    return argument;
}

Argument output(std::string name, Element element, const Values& exactly) {
    return output(std::move(name), element, exactly, exactly);
}

Scenario compose(Build program, const std::vector<Argument>& arguments, std::vector<Launch> launches) {
    Scenario scenario{{std::move(program)}};
    Strings names;
    for (const Argument& argument : arguments) {
        scenario.steps.emplace_back(argument.create);
        names.push_back(argument.create.name);
    }
    for (Launch& launch : launches) {
        if (launch.arguments.empty()) launch.arguments = names;
        scenario.steps.emplace_back(std::move(launch));
    }
    for (const Argument& argument : arguments) {
        if (argument.expect) scenario.steps.emplace_back(*argument.expect);
    }
    return scenario;
}

}  // namespace clscope::scenario
