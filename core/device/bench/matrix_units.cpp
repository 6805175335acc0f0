#include "core/device/bench/benchmarks.h"
#include "core/device/bench/chains.h"
#include "resources/embedded.h"

namespace clscope::bench {
namespace {

struct MatrixType {
    std::string_view name;
    /// A register whose every element is 1.
    std::uint32_t ones;
    /// The K of an m16n8kK product.
    std::uint64_t depth;
};

constexpr auto matrixTypes = std::to_array<MatrixType>({
    {"FP16", 0x3C003C00, 16},
    {"BF16", 0x3F803F80, 16},
    {"TF32", 0x3F800000, 8},
    {"INT8", 0x01010101, 32},
});

constexpr std::uint64_t warp = 32;
constexpr std::uint64_t accumulators = 4;
constexpr std::uint64_t productsPerTurn = 8;
constexpr std::uint64_t held = accumulators * 4;
constexpr std::uint64_t distinctSums = 8;

/// An H100 drops its clock when its matrix units start, and wins part of it back within a fifth of a second.
Effort sustained(const Bench& bench) {
    return {.launch = thorough.launch,
            .budget = 0.07,
            .fewestSamples = 7,
            .warmUp = bench.previous().starts_with("matrix.") ? 0.05 : 0.25};
}

}  // namespace

void matrixUnits(Bench& bench, std::string_view type) {
    if (claims::computeCapability(bench.device()) < Version{8, 0}) {
        throw NoFigure(BenchmarkState::Unsupported,
                       "Matrix units are measured only on NVIDIA GPUs of compute capability 8.0 or later.");
    }
    const MatrixType& matrix = *std::ranges::find(matrixTypes, type, &MatrixType::name);
    const auto expected = [&](std::uint32_t turns, std::uint32_t salt) {
        Values sums;
        for (std::uint64_t item = 0; item < distinctSums; ++item) {
            const std::uint64_t starts = (held * (item + salt)) + (held * (held - 1) / 2);
            sums.push_back(static_cast<double>(starts + (held * turns * productsPerTurn * matrix.depth)));
        }
        return sums;
    };
    const std::string kernel = "products_" + lowerCase(type);
    const Candidate candidate = [&] {
        return chainWorkload(
            bench, {.label = formatText("mma.sync m16n8k{} in inline PTX (NVIDIA only)", matrix.depth),
                    .program = bench.compile(kernels::matrix, "", 256, {kernel}),
                    .kernel = kernel,
                    .in = Values(6, matrix.ones),
                    .period = distinctSums,
                    .workPerTurn = accumulators * productsPerTurn * 2 * 16 * 8 * matrix.depth / warp,
                    .expected = expected});
    };
    tryUnclaimed("inline PTX", [&] { bench.measureBest({candidate}, sustained(bench)); });
}

}  // namespace clscope::bench
