#include "core/device/layer/recorder.h"

#include <atomic>
#include <chrono>
#include <climits>
#include <cstring>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

namespace clscope::layer {
namespace {

/// What a forked child keeps.
struct Setting {
    /// With its last slash. The program may change its environment.
    std::string folder;
    record::Board* board = nullptr;
    pid_t process = ::getpid();
};

Setting& setting() {
    static auto* const one = new Setting;
    return *one;
}

/// No descriptor is kept, since programs close those that they do not know.
std::span<char> mapAndClose(int file, std::size_t size, int error) {
    void* start = error == 0
                      ? ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, file, 0)
                      : MAP_FAILED;
    if (start == MAP_FAILED && error == 0) error = errno;
    ::close(file);
    errno = error;
    return error == 0 ? std::span(static_cast<char*>(start), size) : std::span<char>();
}

std::uint16_t threadNumber() {
    static std::atomic<std::uint16_t> threads = 0;
    thread_local const std::uint16_t number = threads++;
    return number;
}

class Log {
public:
    void write(record::Head head, std::span<const Word> words, std::string_view bytes) {
        const std::scoped_lock lock(mutex_);
        if (stopped_) return;
        if (segments_ == 0) start();
        append(head, words, bytes);
    }
    [[nodiscard]] bool started() const { return segments_ > 0; }

private:
    void start() {
        number_ = std::atomic_ref(board().processes)++;
        std::string folder(PATH_MAX, '\0');
        append({.entry = record::Entry::Start},
               std::array{toWord(::getpid()), toWord(::getpid() != setting().process)},
               ::getcwd(folder.data(), folder.size()) ? folder.data() : "");
    }

    void append(record::Head head, std::span<const Word> words, std::string_view bytes) {
        const std::size_t size = sizeof head + words.size_bytes() + bytes.size();
        const std::size_t padded = (size + sizeof(Word) - 1) / sizeof(Word) * sizeof(Word);
        if (used_ + padded > segment_.size() && !nextSegment()) return;
        char* at = segment_.data() + used_;
        used_ += padded;
        std::ranges::copy(std::as_bytes(words), reinterpret_cast<std::byte*>(at + sizeof head));
        std::ranges::copy(bytes, at + sizeof head + words.size_bytes());
        head.size = static_cast<std::uint32_t>(size);
        std::atomic_ref(*reinterpret_cast<Word*>(at))
            .store(std::bit_cast<Word>(head), std::memory_order_release);
    }

    bool nextSegment() {
        if (stopped_) return false;
        const int before = errno;
        unmap(segment_);
        segment_ = mapNewFile(std::to_string(number_) + "." + std::to_string(segments_),
                              record::segmentBytes(segments_));
        ++segments_;
        used_ = 0;
        stopped_ = segment_.empty();
        if (stopped_) std::atomic_ref(board().trouble) = errno;
        errno = before;
        return !stopped_;
    }

    std::mutex mutex_;
    std::uint32_t number_ = 0;
    std::atomic<std::uint64_t> segments_ = 0;
    std::span<char> segment_;
    std::size_t used_ = 0;
    bool stopped_ = false;
};

[[gnu::destructor]] void noteExit() {
    if (setting().board && stateOf<Log>().started()) write(record::Entry::Exit, 0, {});
}

}  // namespace

bool startRecording() {
    const char* folder = std::getenv(record::folderVariable);
    if (!folder || setting().board) return false;
    setting().folder = std::string(folder) + "/";
    const int file = ::open((setting().folder + record::boardFile).c_str(), O_RDWR | O_CLOEXEC);
    if (file < 0) return false;
    setting().board = reinterpret_cast<record::Board*>(mapAndClose(file, sizeof(record::Board), 0).data());
    return setting().board != nullptr;
}

record::Board& board() {
    return *setting().board;
}

Word now() {
    return toWord(std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count());
}

void write(record::Entry entry, std::uint8_t tag, std::span<const Word> words, std::string_view bytes) {
    stateOf<Log>().write({.entry = entry, .tag = tag, .thread = threadNumber()}, words, bytes);
}

void writePointee(std::size_t place, const void* bytes, std::size_t size) {
    const std::string_view all(static_cast<const char*>(bytes), bytes ? size : 0);
    for (std::size_t at = 0; at < all.size(); at += record::mostEntryBytes)
        write(record::Entry::Pointee, static_cast<std::uint8_t>(place), {},
              all.substr(at, record::mostEntryBytes));
}

void writeFact(Fact fact, Word object, Word other, std::string_view bytes) {
    for (std::size_t at = 0; at < bytes.size(); at += record::mostEntryBytes)
        write(record::Entry::Fact, static_cast<std::uint8_t>(fact), std::array<Word, 3>{object, other, at},
              bytes.substr(at, record::mostEntryBytes));
}

std::span<char> mapNewFile(const std::string& name, std::size_t size) {
    // Passing this limit would raise SIGXFSZ in the program.
    if (rlimit limit{}; ::getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < size) {
        errno = EFBIG;
        return {};
    }
    const int file = ::open((setting().folder + name).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0) return {};
    int error = EINTR;
    while (error == EINTR) error = ::posix_fallocate(file, 0, static_cast<off_t>(size));
    return mapAndClose(file, size, error);
}

void unmap(std::span<char> file) {
    if (!file.empty()) ::munmap(file.data(), file.size());
}

}  // namespace clscope::layer
