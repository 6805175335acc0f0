#include <cmath>
#include <numeric>

#include "core/base/units.h"
#include "core/device/checks/checks.h"
#include "core/device/checks/math_cases.h"
#include "resources/embedded.h"

namespace clscope::checks {
namespace {

constexpr std::size_t seededCount = 4096;
constexpr std::size_t worstKept = 4;

class MathCheck {
public:
    MathCheck(Probe& probe, const Precision& precision) : probe_(probe), precision_(precision) {}

    void run() {
        const std::string together = sourceOf(mathFunctions());
        bool alone = false;
        for (const MathFunction& function : mathFunctions()) {
            // One function that does not build spoils the program for all; then each gets its own.
            if (!alone && !test(function, together, true)) alone = true;
            if (alone && !test(function, sourceOf({&function, 1}), false) && !probe_.claimed()) return;
        }
        probe_.succeed(formatText("All {} are within the specification's bounds.",
                                  counted(mathFunctions().size(), "function")));
    }

private:
    [[nodiscard]] std::string sourceOf(std::span<const MathFunction> functions) const {
        std::string source;
        if (!precision_.extension.empty())
            source = formatText("#pragma OPENCL EXTENSION {} : enable\n", precision_.extension);
        source += formatText("#define REAL {}\n#define STORED {}\n{}", precision_.type,
                             nameOf(precision_.stored), kernels::math);
        for (const MathFunction& function : functions)
            source += formatText("TEST(test_{}, {})\n", function.name, function.expression);
        return source;
    }

    [[nodiscard]] bool configured(std::string_view flag) const {
        return probe_.device().lists(precision_.configProperty, flag);
    }

    [[nodiscard]] double boundFor(const MathFunction& function) const {
        const double bound =
            function.bounds.at(precision_.column + (claims::embeddedProfile(probe_.device()) ? 1 : 0));
        // A device that rounds towards zero is right when it is less than a whole ULP off.
        return configured("CL_FP_ROUND_TO_NEAREST") ? bound : std::max(bound, 1.0);
    }

    [[nodiscard]] Scenario scenarioOn(const MathFunction& function, const std::string& source,
                                      const std::vector<MathInput>& inputs) const {
        const auto column = [&](const char* name, double MathInput::* member) {
            return input(name, precision_.stored,
                         tabulate(inputs.size(), [&](auto i) { return inputs[i].*member; }));
        };
        Values low;
        Values high;
        for (const MathInput& each : inputs) {
            const auto [least, greatest] = acceptable(function, precision_, each, boundFor(function));
            low.push_back(least);
            high.push_back(greatest);
        }
        return compose(
            {.source = source},
            {column("x", &MathInput::x), column("y", &MathInput::y), column("z", &MathInput::z),
             output("out", precision_.stored, low, high)},
            {{.kernel = formatText("test_{}", function.name), .global = {inputs.size()}, .local = {1}}});
    }

    /// False when the source does not build. That is recorded only for a function that is alone in it.
    bool test(const MathFunction& function, const std::string& source, bool shared) {
        const std::string name(function.name);
        std::vector<MathInput> inputs = specialInputs(function, precision_, configured("CL_FP_INF_NAN"));
        Scenario work = scenarioOn(function, source, inputs);
        Outcome outcome = probe_.attempt(work, name);
        if (outcome.is(Mishap::NotBuilt) && shared) return false;

        std::string detail;
        if (outcome.actual) {
            appendAll(inputs, seededInputs(function, precision_, seededCount));
            work = scenarioOn(function, source, inputs);
            outcome = probe_.attemptLarger(work);
        }
        if (outcome.actual) detail = measure(function, inputs, work, outcome);
        probe_.addCase(name, outcome, detail);
        if (!outcome) probe_.fail(work, outcome, name);
        return !outcome.is(Mishap::NotBuilt);
    }

    /// Records the worst error. A wrong outcome and its scenario are cut down to the worst few inputs.
    std::string measure(const MathFunction& function, const std::vector<MathInput>& inputs, Scenario& work,
                        Outcome& outcome) {
        const Values actual = outcome.actual->values();
        const Values errors = tabulate(
            inputs.size(), [&](auto i) { return errorInUlps(function, precision_, inputs[i], actual[i]); });
        std::vector<std::size_t> order(inputs.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater<>(), [&](std::size_t i) { return errors[i]; });
        const double worst = errors[order[0]];
        if (std::isfinite(worst))
            probe_.result().measured[formatText("ulps.{}", function.name)] = std::round(worst * 1000) / 1000;
        const std::string size = worst < 1e6 ? formatFigure(worst) + " ULPs off" : "far off";
        const std::string detail = formatText("at most {}, where {:g} is allowed", size, boundFor(function));
        if (outcome) return detail;

        std::vector<MathInput> few;
        for (const std::size_t i : std::span(order).first(worstKept)) few.push_back(inputs[i]);
        const Scenario small = scenarioOn(function, sourceOf({&function, 1}), few);
        if (Outcome again = probe_.attemptLarger(small); again.isWrong()) {
            work = small;
            outcome = std::move(again);
        }
        std::string at = formatText("x = {}", few[0].x);
        if (contains(function.expression, "y")) at += formatText(", y = {}", few[0].y);
        if (contains(function.expression, "z")) at += formatText(", z = {}", few[0].z);
        outcome.what = formatText("{} gives {} at {}, which is {} where {:g} is allowed", function.expression,
                                  actual[order[0]], at, size, boundFor(function));
        return detail;
    }

    Probe& probe_;
    const Precision& precision_;
};

void fp64Math(Probe& probe) {
    probe.claimFeature("fp64");
    MathCheck(probe, doublePrecision).run();
}

void fp32Math(Probe& probe) {
    probe.claimFeature({});
    MathCheck(probe, singlePrecision).run();
}

void fp16Math(Probe& probe) {
    probe.claimFeature("fp16");
    MathCheck(probe, halfPrecision).run();
}

constexpr catalog::CheckInfo fp64MathInfo{
    .id = "fp64.math",
    .place = 110,
    .label = "Double math functions",
    .ability = "compute double-precision functions accurately",
    .method =
        "Measures the error of eleven functions in ULPs, on 4,096 seeded inputs each and on special values.",
    .citation = "OpenCL C specification, Relative Error as ULPs; Edge Case Behavior"};
const Search runFp64Math(fp64MathInfo, fp64Math);

constexpr catalog::CheckInfo fp32MathInfo{
    .id = "fp32.math",
    .place = 120,
    .label = "Float math functions",
    .ability = "compute single-precision functions accurately",
    .method =
        "Measures the error of eleven functions in ULPs, on 4,096 seeded inputs each and on special values.",
    .citation = "OpenCL C specification, Relative Error as ULPs; Edge Case Behavior"};
const Search runFp32Math(fp32MathInfo, fp32Math);

constexpr catalog::CheckInfo fp16MathInfo{
    .id = "fp16.math",
    .place = 150,
    .label = "Half math functions",
    .ability = "compute half-precision functions accurately",
    .method =
        "Measures the error of eleven functions in ULPs, on 4,096 seeded inputs each and on special values.",
    .citation = "OpenCL C specification, Half-Precision Floating-Point; Relative Error as ULPs"};
const Search runFp16Math(fp16MathInfo, fp16Math);

}  // namespace
}  // namespace clscope::checks
