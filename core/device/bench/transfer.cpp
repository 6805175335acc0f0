#include <span>

#include "core/device/bench/bench.h"

namespace clscope::bench {
namespace {

constexpr std::uint64_t largestTransfer = 256 * mebi;
constexpr std::uint64_t pageWords = kibi;

/// A buffer that the driver allocates on the host, mapped. Drivers pin such memory, so that the device can
/// reach it directly.
class Pinned {
public:
    Pinned(Bench& bench, std::uint64_t bytes)
        : queue_(bench.session().queue()),
          buffer_(bench.session().context(), CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes),
          words_(static_cast<std::uint32_t*>(
                     queue_.enqueueMapBuffer(buffer_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes)),
                 bytes / 4) {}
    Pinned(const Pinned&) = delete;
    Pinned& operator=(const Pinned&) = delete;
    ~Pinned() {
        opencl::api().clEnqueueUnmapMemObject(queue_(), buffer_(), words_.data(), 0, nullptr, nullptr);
        opencl::api().clFinish(queue_());
    }

    [[nodiscard]] std::span<std::uint32_t> words() const { return words_; }

private:
    cl::CommandQueue queue_;
    cl::Buffer buffer_;
    std::span<std::uint32_t> words_;
};

/// The last word of every page is marked, which shows any page that did not arrive.
void mark(std::span<std::uint32_t> words, std::uint32_t salt) {
    for (std::uint64_t i = pageWords - 1; i < words.size(); i += pageWords) words[i] = word(i << 8U) + salt;
}

bool isMarked(std::span<const std::uint32_t> words, std::uint32_t salt) {
    for (std::uint64_t i = pageWords - 1; i < words.size(); i += pageWords) {
        if (words[i] != word(i << 8U) + salt) return false;
    }
    return true;
}

Measurement measureSize(Bench& bench, const cl::Buffer& buffer, std::span<std::uint32_t> host, bool toDevice,
                        Effort effort) {
    const cl::CommandQueue& queue = bench.session().queue();
    // Waiting for the queue too, since a blocking write may return once the data has only been staged.
    const auto move = [&](bool up) {
        if (up) queue.enqueueWriteBuffer(buffer, CL_FALSE, 0, host.size_bytes(), host.data());
        if (!up) queue.enqueueReadBuffer(buffer, CL_FALSE, 0, host.size_bytes(), host.data());
        queue.finish();
        return cl::Event();
    };
    const auto verify = [&](std::uint64_t /*amount*/) {
        const std::uint32_t salt = bench.salt();
        mark(host, salt);
        move(true);
        mark(host, 0);
        move(false);
        return isMarked(host, salt);
    };
    return measure(bench.session(),
                   {.label = "a transfer of " + formatBytes(host.size_bytes()),
                    .work = each(host.size_bytes()),
                    .enqueue = [&](std::uint64_t /*amount*/) { return move(toDevice); },
                    .verify = verify},
                   effort);
}

/// Adds a curve, and returns the largest size that is quick enough to try.
std::uint64_t sweep(Bench& bench, const cl::Buffer& buffer, std::span<std::uint32_t> host, bool toDevice,
                    const std::string& curve) {
    constexpr Effort effort{.launch = 0, .budget = 0.005, .fewestSamples = 3};
    for (std::uint64_t bytes = 4 * kibi;; bytes = std::min(bytes * 4, host.size_bytes())) {
        const Measurement measurement = measureSize(bench, buffer, host.first(bytes / 4), toDevice, effort);
        bench.result().series.push_back(
            {.x = static_cast<double>(bytes), .y = measurement.rate, .curve = curve});
        if (bytes == host.size_bytes() || measurement.seconds * 4 > longestLaunch / 2) return bytes;
    }
}

void transfer(Bench& bench, bool toDevice) {
    cl::Buffer buffer;
    std::optional<Pinned> pinned;
    const std::uint64_t bytes =
        bench.allocate(std::min(largestTransfer, bench.memoryBudget() / 6), [&](std::uint64_t size) {
            buffer = bench.buffer(size);
            pinned.emplace(bench, size);
        });
    const std::span<std::uint32_t> words = pinned.value().words();
    std::ranges::fill(words, 0x5A5A5A5AU);
    const std::uint64_t largest = sweep(bench, buffer, words, toDevice, "pinned");
    const Measurement measurement = measureSize(bench, buffer, words.first(largest / 4), toDevice, thorough);
    pinned.reset();

    std::vector<std::uint32_t> ordinary(std::min(bytes, 64 * mebi) / 4, 0x5A5A5A5AU);
    sweep(bench, buffer, ordinary, toDevice, "ordinary");
    bench.result().parameters["size"] = formatBytes(largest);
    bench.report(measurement, measurement.rate);
    if (claims::usesHostMemory(bench.device()))
        bench.result().notes.emplace_back("The device uses the host's memory, so this is a copy within it.");
}

constexpr catalog::BenchmarkInfo toDeviceInfo{
    .id = "transfer.to_device",
    .place = 500,
    .label = "Host to device",
    .unit = "B/s",
    .meaning =
        "clEnqueueWriteBuffer from pinned host memory at the largest size. The curves show ordinary memory "
        "too.",
    .sweep = {.axis = "Transfer size",
              .unit = "B",
              .caption = "Solid: pinned host memory, from a mapped CL_MEM_ALLOC_HOST_PTR buffer. Dashed: "
                         "ordinary memory."},
    .throughHost = true};
const Benchmark runToDevice(toDeviceInfo, [](Bench& bench) { transfer(bench, true); });

constexpr catalog::BenchmarkInfo fromDeviceInfo{.id = "transfer.from_device",
                                                .place = 510,
                                                .label = "Device to host",
                                                .unit = "B/s",
                                                .meaning =
                                                    "clEnqueueReadBuffer into pinned host memory at the "
                                                    "largest size. The curves show ordinary memory too.",
                                                .sweep = toDeviceInfo.sweep,
                                                .throughHost = true};
const Benchmark runFromDevice(fromDeviceInfo, [](Bench& bench) { transfer(bench, false); });

}  // namespace
}  // namespace clscope::bench
