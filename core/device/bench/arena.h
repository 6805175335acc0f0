#pragma once

#include "core/device/bench/bench.h"

namespace clscope::bench {

/// How work-items walk a buffer. See resources/kernels/stream.cl.
struct StreamShape {
    std::uint64_t lanes = 4;
    std::uint64_t loads = 8;
    std::uint64_t group = 256;
};

/// The stream kernels, built for one shape. Places in a buffer are counted in its chunks.
class Stream {
public:
    Stream(Bench& bench, StreamShape shape);

    [[nodiscard]] std::string label() const;
    [[nodiscard]] std::uint64_t chunkBytes() const { return shape_.lanes * 4 * shape_.loads * shape_.group; }

    cl::Event write(const Arena& arena, std::uint64_t first, std::uint64_t count, std::uint32_t seed) const;
    /// Stores each chunk's sum, plus `salt`. With `wrapBytes`, a power of two, only that much is read, over
    /// and over.
    cl::Event read(const Arena& arena, std::uint64_t first, std::uint64_t count, std::uint32_t salt,
                   std::uint64_t wrapBytes = 0) const;
    cl::Event copy(const Arena& arena, std::uint64_t from, std::uint64_t to, std::uint64_t count) const;

private:
    Bench& bench_;
    StreamShape shape_;
    cl::Kernel write_;
    cl::Kernel read_;
    cl::Kernel copy_;
};

/// One buffer, far larger than any cache, holding a pattern whose sums the host can tell.
class Arena {
public:
    /// The most work-groups in a launch, each of which stores a sum.
    static constexpr std::uint64_t mostGroups = mebi;
    static constexpr std::uint64_t blockBytes = 4 * kibi;

    explicit Arena(Bench& bench);

    [[nodiscard]] const cl::Buffer& data() const { return data_; }
    [[nodiscard]] const cl::Buffer& sums() const { return sums_; }
    /// A power of two.
    [[nodiscard]] std::uint64_t bytes() const { return bytes_; }
    /// Notes the size in the benchmark's result, or ends the benchmark if it is too small to mean memory.
    void vouchForSize() const;

    /// Says that the pattern is about to be overwritten; restore() then writes it again.
    void spoil() { intact_ = false; }
    void restore();

    /// Whether the stored sums are those of `count` pieces of the pattern with this seed, plus `salt`.
    [[nodiscard]] bool sumsAre(std::uint64_t offset, std::uint64_t pieceBytes, std::uint64_t count,
                               std::uint32_t salt, std::uint32_t seed = 0, std::uint64_t wrapBytes = 0) const;
    /// Whether a range holds the pattern with this seed: all of it by its sums, and its start word for word.
    [[nodiscard]] bool holds(const Stream& reader, std::uint64_t first, std::uint64_t count,
                             std::uint32_t seed) const;

private:
    Bench& bench_;
    Stream filler_;
    cl::Buffer data_;
    cl::Buffer sums_;
    std::uint64_t bytes_ = 0;
    bool cutByTime_ = false;
    bool intact_ = false;
};

/// The shape that suits the device's kind, and so the first to try.
StreamShape usualShape(const Device& device);

std::uint32_t mixBits(std::uint32_t x);

}  // namespace clscope::bench
