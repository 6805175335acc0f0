#include "core/device/bench/arena.h"

#include <bit>

#include "resources/embedded.h"

namespace clscope::bench {
namespace {

constexpr std::uint64_t blockWords = Arena::blockBytes / 4;
constexpr std::uint64_t largestArena = 4 * gibi;
constexpr double fillSeconds = 1.5;

std::uint32_t blockFactor(std::uint64_t word, std::uint32_t seed) {
    return mixBits(static_cast<std::uint32_t>(word / blockWords) + seed) | 1U;
}

/// The sum of the pattern's words from `first`, whose indexes wrap at `mask`.
std::uint32_t patternSum(std::uint64_t first, std::uint64_t count, std::uint32_t seed, std::uint64_t mask) {
    std::uint32_t sum = 0;
    while (count > 0) {
        const std::uint64_t from = first % blockWords;
        const std::uint64_t to = std::min(blockWords, from + count);
        sum += blockFactor(first & mask, seed) * word(((to * (to + 1)) - (from * (from + 1))) / 2);
        first += to - from;
        count -= to - from;
    }
    return sum;
}

}  // namespace

std::uint32_t mixBits(std::uint32_t x) {
    x *= 0x9E3779B1U;
    return (x ^ (x >> 15U)) * 0x85EBCA6BU;
}

StreamShape usualShape(const Device& device) {
    return claims::isCpu(device) ? StreamShape{.lanes = 16, .loads = 4096, .group = 1} : StreamShape{};
}

Stream::Stream(Bench& bench, StreamShape shape) : bench_(bench), shape_(shape) {
    const GroupProgram program = bench.compile(formatText("{}{}", kernels::vectors, kernels::stream),
                                               formatText("-DLANES={} -DLOADS={}", shape.lanes, shape.loads),
                                               shape.group, {"write_chunks", "read_chunks", "copy_chunks"});
    shape_.group = program.group;
    write_ = program.kernel("write_chunks");
    read_ = program.kernel("read_chunks");
    copy_ = program.kernel("copy_chunks");
}

std::string Stream::label() const {
    return formatText("{} uint{} an item, groups of {}", formatCount(shape_.loads), shape_.lanes,
                      shape_.group);
}

cl::Event Stream::write(const Arena& arena, std::uint64_t first, std::uint64_t count,
                        std::uint32_t seed) const {
    setArguments(write_, arena.data(), word(first), seed);
    return bench_.session().launch(write_, {count * shape_.group}, {shape_.group});
}

cl::Event Stream::read(const Arena& arena, std::uint64_t first, std::uint64_t count, std::uint32_t salt,
                       std::uint64_t wrapBytes) const {
    setArguments(read_, arena.data(), word(first), word((wrapBytes / (shape_.lanes * 4)) - 1), arena.sums(),
                 salt);
    return bench_.session().launch(read_, {count * shape_.group}, {shape_.group});
}

cl::Event Stream::copy(const Arena& arena, std::uint64_t from, std::uint64_t to, std::uint64_t count) const {
    setArguments(copy_, arena.data(), word(from), word(to));
    return bench_.session().launch(copy_, {count * shape_.group}, {shape_.group});
}

Arena::Arena(Bench& bench)
    : bench_(bench), filler_(bench, usualShape(bench.device())), sums_(bench.buffer(mostGroups * 4)) {
    // Half of the budget stays free for the benchmarks that have buffers of their own.
    const bool narrow = bench.device().number("CL_DEVICE_ADDRESS_BITS") == 32;
    bytes_ = bench.allocate(std::min(bench.memoryBudget() / 2, narrow ? gibi : largestArena),
                            [&](std::uint64_t bytes) { data_ = bench.buffer(bytes); });
}

void Arena::restore() {
    if (intact_) return;
    const std::uint64_t chunks = bytes_ / filler_.chunkBytes();
    const std::uint64_t filled = bench_.harness().coverWithin(
        fillSeconds, chunks,
        [&](std::uint64_t first, std::uint64_t count) { filler_.write(*this, first, count, 0); });
    cutByTime_ = cutByTime_ || filled < chunks;
    bytes_ = std::bit_floor(filled * filler_.chunkBytes());
    intact_ = true;
}

void Arena::vouchForSize() const {
    // A device that cannot write past its cache in a second is far slower than any memory.
    if (!cutByTime_) bench_.requirePastCache(bytes_);
    bench_.result().parameters["working_set"] = formatBytes(bytes_);
}

bool Arena::sumsAre(std::uint64_t offset, std::uint64_t pieceBytes, std::uint64_t count, std::uint32_t salt,
                    std::uint32_t seed, std::uint64_t wrapBytes) const {
    const auto stored = bench_.readWords(sums_, count);
    // In a range that wraps, each piece repeats an earlier one.
    const std::uint64_t period = wrapBytes == 0 ? count : std::max<std::uint64_t>(1, wrapBytes / pieceBytes);
    for (std::uint64_t piece = 0; piece < count; ++piece) {
        const std::uint32_t right = piece >= period ? stored[piece - period]
                                                    : patternSum((offset + (piece * pieceBytes)) / 4,
                                                                 pieceBytes / 4, seed, (wrapBytes / 4) - 1) +
                                                          salt;
        if (stored[piece] != right) return false;
    }
    return true;
}

bool Arena::holds(const Stream& reader, std::uint64_t first, std::uint64_t count, std::uint32_t seed) const {
    const std::uint32_t salt = bench_.salt();
    const std::uint64_t firstWord = first * reader.chunkBytes() / 4;
    const auto words = bench_.readWords(data_, reader.chunkBytes() / 4, firstWord);
    for (std::uint64_t i = 0; i < words.size(); ++i) {
        if (words[i] != blockFactor(firstWord + i, seed) * word(((firstWord + i) % blockWords) + 1))
            return false;
    }
    reader.read(*this, first, count, salt);
    return sumsAre(firstWord * 4, reader.chunkBytes(), count, salt, seed);
}

}  // namespace clscope::bench
