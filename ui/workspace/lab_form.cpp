#include "ui/workspace/lab_form.h"

#include <cmath>

#include "core/analysis/runs/arguments.h"
#include "core/analysis/runs/plan.h"
#include "core/analysis/runs/sizes.h"

namespace clscope::ui {
namespace {

constexpr const char* exampleKernel = R"(// This builds everywhere, and has a common mistake.
// Run it, or paste or open a kernel of your own.
__kernel void transpose(__global const float* in,
                        __global float* out, int side) {
    __local float tile[16][16];
    int x = get_local_id(0), left = 16 * get_group_id(0);
    int y = get_local_id(1), top = 16 * get_group_id(1);
    tile[y][x] = in[(top + y) * side + left + x];
    out[(left + y) * side + top + x] = tile[x][y];
}
)";

Result<> addMacros(RunSpec& spec, const std::string& typed) {
    for (const std::string& each : split(replaced(typed, ", ", ","), " ;")) {
        if (auto added = analysis::addTuning(spec, each); !added) return added;
    }
    return {};
}

void keepWhatBearsOn(RunSpec& spec, const Signature& signature) {
    const auto isForeign = [&](const auto& entry) {
        return std::ranges::count(signature.parameters, entry.first, &Parameter::name) == 0;
    };
    spec.kernel = signature.kernel;
    std::erase_if(spec.arguments, isForeign);
    std::erase_if(spec.expectations, [&](const auto& entry) {
        return std::ranges::none_of(signature.parameters, [&](const Parameter& each) {
            return each.name == entry.first &&
                   (each.passing == Passing::Buffer || each.passing == Passing::Image);
        });
    });
    std::erase_if(spec.files, [named = analysis::filesNamedBy(spec)](const auto& entry) {
        return std::ranges::none_of(named, [&](const auto& each) { return each.first == entry.first; });
    });
}

}  // namespace

LabForm exampleForm() {
    return formOf({.source = {.text = exampleKernel},
                   .global = "64,64",
                   .local = "16,16",
                   .arguments = {{"side", "64"}}});
}

LabForm formOf(RunSpec spec) {
    const auto tolerance = std::exchange(spec.tolerance, std::nullopt);
    return {.spec = std::move(spec), .tolerance = tolerance ? formatText("{}", *tolerance) : ""};
}

Result<RunSpec> specOf(const LabForm& form, const Signature& signature) {
    RunSpec spec = form.spec;
    if (!trimmed(form.tolerance).empty()) {
        spec.tolerance = parseReal(trimmed(form.tolerance));
        if (!spec.tolerance || !std::isfinite(*spec.tolerance) || *spec.tolerance < 0)
            return failure("The tolerance needs a number, zero or more, such as 0.001.");
    }
    if (!form.isFixed()) keepWhatBearsOn(spec, signature);
    return addMacros(spec, form.macros).map([&] { return spec; });
}

std::string defaultIn(const LabForm& form, const Parameter& parameter) {
    const auto global = analysis::parseSizes(form.spec.global, analysis::macrosIn(form.spec.source.options));
    if (!global && (parameter.passing == Passing::Buffer || parameter.passing == Passing::Image))
        return "random, one per work-item";
    return analysis::defaultValue(parameter, global.value_or(Numbers{}));
}

}  // namespace clscope::ui
