#include "core/analysis/runs/reduction.h"

#include <cmath>

namespace clscope::analysis {
namespace {

using namespace scenario;

Scenario withPrelude(Scenario work, const std::string& prelude) {
    for (Action& step : work.steps) {
        if (auto* build = std::get_if<Build>(&step)) build->source.insert(0, prelude + "#line 1\n");
    }
    return work;
}

std::uint64_t stepOf(const Launch& launch, std::size_t dimension) {
    return launch.local.empty() ? 1 : launch.local[dimension];
}

/// Growing fourfold finds a small launch soon, and halving the gap then finds the very smallest.
void shrinkAlong(Scenario& work, std::size_t dimension, const std::function<bool(const Scenario&)>& shows) {
    const std::uint64_t step = stepOf(*work.onlyLaunch(), dimension);
    std::uint64_t passes = 0;
    std::uint64_t fails = work.onlyLaunch()->global[dimension] / step;
    while (fails - passes > 1) {
        const std::uint64_t groups = std::min(std::max<std::uint64_t>(4 * passes, 1), (passes + fails) / 2);
        work.onlyLaunch()->global[dimension] = groups * step;
        (shows(work) ? fails : passes) = groups;
    }
    work.onlyLaunch()->global[dimension] = fails * step;
}

Data nudged(const Data& data) {
    Values values = data.piece(0, data.count()).values();
    for (std::size_t i = 0; i < values.size(); ++i) {
        // A whole number is likely a count or an index, and is exact on every device.
        if (values[i] != std::floor(values[i]))
            values[i] += ulpAt(values[i], data.element) * (i % 3 == 0 ? -2 : 2);
    }
    return dataOf(values, data.element);
}

}  // namespace

Scenario withoutExpectations(Scenario work) {
    std::erase_if(work.steps, [](const Action& step) { return std::holds_alternative<Expect>(step); });
    return work;
}

Scenario smallestLaunch(Scenario work, const Traits& traits,
                        const std::function<bool(const Scenario&)>& shows) {
    if (!work.onlyLaunch()) return work;
    const auto adopt = [&](const Scenario& smaller) {
        const bool better = smaller != work && shows(smaller);
        if (better) work = smaller;
    };
    if (!traits.knowsItsGroup) {
        Scenario free = work;
        free.onlyLaunch()->local.clear();
        adopt(free);
    }
    adopt(firstGroups(work, 1));
    for (std::size_t dimension = work.onlyLaunch()->global.size(); dimension-- > 0;)
        shrinkAlong(work, dimension, shows);
    return work;
}

Scenario firstGroups(Scenario work, std::uint64_t most) {
    Launch& launch = *work.onlyLaunch();
    for (std::size_t i = 0; i < launch.global.size(); ++i)
        launch.global[i] = std::min(launch.global[i], most * stepOf(launch, i));
    return work;
}

Scenario withShortBuffers(Scenario work, std::uint64_t most) {
    for (Action& step : work.steps) {
        auto* buffer = std::get_if<Create>(&step);
        if (!buffer || buffer->storage != Storage::Buffer || !buffer->data ||
            buffer->count() <= most * buffer->type.width)
            continue;
        Data& data = *buffer->data;
        if (auto* random = std::get_if<Random>(&data.form)) {
            random->count = most * buffer->type.width;
        } else if (auto* ramp = std::get_if<Ramp>(&data.form); ramp && ramp->counts.size() == 1) {
            ramp->counts = {most};
        } else {
            data = data.piece(0, most * buffer->type.width);
        }
    }
    return work;
}

Scenario withoutContraction(Scenario work) {
    return withPrelude(std::move(work), "#pragma OPENCL FP_CONTRACT OFF\n");
}

Scenario roundedOtherwise(Scenario work) {
    std::string prelude;
    for (const char* width : {"", "2", "3", "4", "8", "16"}) {
        for (const auto& [type, step] : {std::pair{"float", "0x1p-21f"}, {"double", "0x1p-50"}})
            prelude += formatText(
                "__attribute__((overloadable)) {0}{1} clscope_off({0}{1} x) {{ return x * (1 + {2}); }}\n",
                type, width, step);
    }
    constexpr std::array binary{"atan2", "atan2pi", "hypot",  "pow", "pown",
                                "powr",  "rootn",   "sincos", "dot", "distance"};
    for (const std::string& name : split("acos acosh acospi asin asinh asinpi atan atan2 atanh atanpi "
                                         "atan2pi cbrt cos cosh cospi erf erfc exp exp2 "
                                         "exp10 expm1 hypot lgamma log log2 log10 log1p pow pown powr rootn "
                                         "rsqrt sin sincos sinh sinpi sqrt tan tanh "
                                         "tanpi tgamma dot length distance normalize",
                                         " "))
        prelude += formatText("#define {0}({1}) clscope_off({0}({1}))\n", name,
                              includes(binary, name) ? "x, y" : "x");
    for (Action& step : work.steps) {
        if (auto* object = std::get_if<Create>(&step); object && object->data && isReal(object->type.element))
            object->data = nudged(*object->data);
    }
    return withoutContraction(withPrelude(std::move(work), prelude));
}

}  // namespace clscope::analysis
