#include "core/device/bench/chains.h"
#include "resources/embedded.h"

namespace clscope::bench {
namespace {

constexpr std::uint32_t weights = 0x0B070503;
constexpr std::uint64_t chainCount = 8;
constexpr std::uint64_t dotsPerTurn = 32;
constexpr std::uint32_t distinctDots = 8;

constexpr std::uint32_t start(std::uint32_t chain) {
    return 0x01234567U * (chain + 1);
}

Reals expected(std::uint32_t turns, std::uint32_t salt) {
    Reals sums;
    for (std::uint32_t item = 0; item < distinctDots; ++item) {
        std::uint32_t sum = 0;
        for (std::uint32_t chain = 0; chain < chainCount; ++chain) {
            std::uint32_t x = start(chain) + item + salt;
            for (std::uint64_t step = 0; step < turns * dotsPerTurn; ++step) {
                const std::uint32_t bytes = x;
                for (const unsigned shift : {0U, 8U, 16U, 24U})
                    x += ((bytes >> shift) & 0xFFU) * ((weights >> shift) & 0xFFU);
            }
            sum += x;
        }
        sums.push_back(sum);
    }
    return sums;
}

void dotProduct(Bench& bench) {
    const Device& device = bench.device();
    const auto form = [&](const std::string& label, const std::string& options) -> Candidate {
        return [&bench, label, options] {
            Reals in{weights};
            for (std::uint32_t chain = 0; chain < chainCount; ++chain) in.push_back(start(chain));
            return chainWorkload(bench,
                                 {.label = label,
                                  .program = bench.compile(kernels::dot_product, options, 256, {"chains"}),
                                  .in = in,
                                  .period = distinctDots,
                                  .workPerTurn = 8 * dotsPerTurn * chainCount,
                                  .expected = expected});
        };
    };
    if (claims::extension(device, "cl_khr_integer_dot_product")) {
        bench.measureBest(
            {form("cl_khr_integer_dot_product", claims::language(device, {3, 0}) ? "-cl-std=CL3.0" : "")});
    } else if (claims::computeCapability(device) >= Version{6, 1}) {
        bench.measureBest({form("dp4a in inline PTX (NVIDIA only)", "-DPTX")});
    } else {
        throw NoFigure(BenchmarkState::Unsupported, {.kind = RemarkKind::NoDotProduct});
    }
}

constexpr catalog::BenchmarkInfo dotProductInfo{
    .id = "compute.int8_dot",
    .place = 150,
    .label = "8-bit dot products",
    .unit = "OP/s",
    .meaning = "Dot products of four bytes with an accumulator. Each counts as eight operations.",
    .bottleneck = catalog::Bottleneck::DotProducts,
    .unclaimed = [](const Device& device) -> std::string_view {
        return claims::extension(device, "cl_khr_integer_dot_product") ? "" : catalog::inlinePtx;
    }};
const Benchmark runDotProduct(dotProductInfo,
                              [](Bench& bench) { bench.withClock([&] { dotProduct(bench); }); });

}  // namespace
}  // namespace clscope::bench
