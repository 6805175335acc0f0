#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

namespace clscope {

/// Bytes that may be too many to hold, and are read as they are needed.
struct Blob {
    std::uint64_t size = 0;
    /// Fewer than `count` at the end.
    std::function<std::string(std::uint64_t offset, std::size_t count)> read;
    /// Empty unless they are a file.
    std::string path;

    [[nodiscard]] std::string whole() const { return read(0, size); }
};

inline Blob blobOf(std::string bytes) {
    const auto held = std::make_shared<const std::string>(std::move(bytes));
    return {.size = held->size(), .read = [held](std::uint64_t offset, std::size_t count) {
                return offset < held->size() ? held->substr(offset, count) : std::string();
            }};
}

}  // namespace clscope
