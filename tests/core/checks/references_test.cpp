// What drivers are judged against must itself be right, or a sound driver is called broken.

#include <QProcess>
#include <cmath>
#include <numbers>

#include "core/device/checks/math_cases.h"
#include "core/device/checks/spirv_module.h"
#include "core/device/checks/trigonometry.h"
#include "tests/core/support/compare.h"

using namespace clscope;
using namespace clscope::checks;

namespace {

const MathFunction& function(std::string_view name) {
    return *std::ranges::find(mathFunctions(), name, &MathFunction::name);
}

/// To the nearest value that the type has.
double rounded(long double value, const Precision& precision) {
    if (!std::isnormal(value)) return static_cast<double>(value);
    const int shift = precision.digits - 1 - std::max(std::ilogb(value), precision.minExponent);
    const long double nearest = std::ldexp(std::nearbyint(std::ldexp(value, shift)), -shift);
    return static_cast<double>(std::ilogb(nearest) > precision.maxExponent ? nearest * HUGE_VALL : nearest);
}

double idealResult(const MathFunction& tested, const Precision& precision, const MathInput& input) {
    return rounded(tested.reference(input.x, input.y, input.z), precision);
}

bool accepts(const MathFunction& tested, const Precision& precision, const MathInput& input, double actual) {
    const auto [low, high] = acceptable(tested, precision, input, tested.bounds.at(precision.column));
    return std::isnan(low) ? std::isnan(actual) : low <= actual && actual <= high;
}

/// The cases, of every function and precision, for which `holds` is false.
template <class Rule>
Strings casesBreaking(bool withSpecials, Rule holds) {
    Strings cases;
    for (const Precision& precision : {halfPrecision, singlePrecision, doublePrecision}) {
        for (const MathFunction& each : mathFunctions()) {
            std::vector<MathInput> inputs = seededInputs(each, precision, 200);
            if (withSpecials) appendAll(inputs, specialInputs(each, precision, true));
            for (const MathInput& input : inputs) {
                if (!holds(each, precision, input))
                    cases.push_back(
                        formatText("{} {}({:a}, {:a})", precision.type, each.name, input.x, input.y));
            }
        }
    }
    return cases;
}

class ReferencesTest : public QObject {
    Q_OBJECT

private slots:
    void theSineAndCosineAgreeWithGlibcsForAnyDouble() {
        const auto agree = [](long double x) {
            const auto close = [](long double ours, long double theirs) {
                return std::abs(ours - theirs) <= 0x1p-61L * std::abs(theirs);
            };
            return close(checks::referenceSine(x), std::sin(x)) &&
                   close(checks::referenceCosine(x), std::cos(x));
        };
        // The double that is nearest to a multiple of a quarter turn, and the largest.
        QVERIFY(agree(std::ldexp(6381956970095103.0, 797)) && agree(0x1.fffffffffffffp1023));
        for (int exponent = -2; exponent < 1023; ++exponent)
            QVERIFY(agree(std::ldexp(std::numbers::pi, exponent)) &&
                    agree(-std::ldexp(std::numbers::e, exponent)));
    }

    void aCorrectlyRoundedResultIsAlwaysAccepted() {
        const auto holds = [](const MathFunction& each, const Precision& precision, const MathInput& input) {
            return accepts(each, precision, input, idealResult(each, precision, input));
        };
        QCOMPARE(casesBreaking(true, holds), Strings{});
    }

    void everyInputIsExactInItsType() {
        const auto holds = [](const MathFunction& /*each*/, const Precision& precision,
                              const MathInput& input) {
            return std::ranges::all_of(std::array{input.x, input.y, input.z}, [&](double value) {
                return std::isnan(value) || rounded(value, precision) == value;
            });
        };
        QCOMPARE(casesBreaking(true, holds), Strings{});
    }

    void noSeededResultIsDenormalOrOverflows() {
        const auto holds = [](const MathFunction& each, const Precision& precision, const MathInput& input) {
            const double result = idealResult(each, precision, input);
            return std::isfinite(result) && std::abs(result) >= std::ldexp(1, precision.minExponent);
        };
        QCOMPARE(casesBreaking(false, holds), Strings{});
    }

    void theBoundIsMetExactlyAndNotOneUlpFurther() {
        // The specification allows a float's sqrt 3 ULPs, and an ULP at 3 is 2^-22.
        for (const double side : {-0x1p-22, 0x1p-22}) {
            QVERIFY(accepts(function("sqrt"), singlePrecision, {9}, 3 + (3 * side)));
            QVERIFY(!accepts(function("sqrt"), singlePrecision, {9}, 3 + (4 * side)));
            QCOMPARE(errorInUlps(function("sqrt"), singlePrecision, {9}, 3 + (4 * side)), 4.0);
        }
    }

    void doublesComputedAsFloatsAreRejected() {
        QVERIFY(accepts(function("sin"), doublePrecision, {1}, std::sin(1.0)));
        QVERIFY(!accepts(function("sin"), doublePrecision, {1}, std::sin(1.0F)));
    }

    void onlyNanWillDoWhereNanIsDue() {
        QVERIFY(accepts(function("log"), singlePrecision, {-1}, std::nan("")));
        QVERIFY(!accepts(function("log"), singlePrecision, {-1}, 0));
        QVERIFY(!accepts(function("log"), singlePrecision, {1}, std::nan("")));
    }

    void aDeviceWithoutInfinitiesIsAskedForNone() {
        for (const MathFunction& each : mathFunctions()) {
            const auto inputs = specialInputs(each, singlePrecision, false);
            QVERIFY(!inputs.empty());
            for (const MathInput& input : inputs)
                QVERIFY(std::isfinite(input.x + input.y) &&
                        std::isfinite(idealResult(each, singlePrecision, input)));
        }
    }

    void theSpirvModuleIsValid_data() {
        QTest::addColumn<unsigned>("minor");
        QTest::addColumn<unsigned>("bits");
        for (unsigned minor = 0; minor <= 6; ++minor) {
            for (const unsigned bits : {32U, 64U})
                QTest::addRow("1.%u, %u bits", minor, bits) << minor << bits;
        }
    }

    void theSpirvModuleIsValid() {
        QFETCH(unsigned, minor);
        QFETCH(unsigned, bits);
        const Numbers wide = firstRunModule({1, minor}, bits);
        const std::vector<std::uint32_t> words(wide.begin(), wide.end());
        QCOMPARE(words.at(1), 0x10000U | (minor << 8U));

        // The OpenCL environments add their own rules, but stop at SPIR-V 1.2.
        const QStringList environments{"opencl2.1", "spv1.1", "opencl2.2", "spv1.3",
                                       "spv1.4",    "spv1.5", "spv1.6"};
        QProcess validator;
        validator.setProcessChannelMode(QProcess::MergedChannels);
        validator.start("spirv-val", {"--target-env", environments.at(minor), "-"});
        if (!validator.waitForStarted()) QSKIP("spirv-val, from spirv-tools, is not installed.");
        validator.write(reinterpret_cast<const char*>(words.data()), std::ssize(words) * 4);
        validator.closeWriteChannel();
        QVERIFY(validator.waitForFinished());
        QCOMPARE(validator.readAll(), QByteArray());
        QCOMPARE(validator.exitCode(), 0);
    }
};

}  // namespace

QTEST_GUILESS_MAIN(ReferencesTest)
#include "references_test.moc"
