#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/enum_names.h"
#include "core/model/answers.h"

// An experiment is OpenCL work described as data. A check runs it; a reproducer prints it as C.

namespace clscope {

/// Elements of any type. 64-bit integers stay below 2^53, where a double is exact.
using Values = std::vector<double>;

enum class Element : std::uint8_t { UChar, Int, UInt, ULong, Float, Double };
constexpr auto namesOf(Element /*tag*/) {
    return enumNames("uchar", "int", "uint", "ulong", "float", "double");
}
std::size_t sizeOf(Element element);

enum class Storage : std::uint8_t { Buffer, Image, Shared, Local, Scalar };
constexpr auto namesOf(Storage /*tag*/) {
    return enumNames("buffer", "image", "svm", "local", "scalar");
}

/// An image format, by the CL_ names of its channel order and channel type.
struct ImageFormat {
    std::string order;
    std::string type;

    auto operator<=>(const ImageFormat&) const = default;
};

/// Something passed to a kernel.
struct Argument {
    std::string name;
    Storage storage = Storage::Buffer;
    Element element = Element::UInt;
    /// How many elements it holds.
    std::uint64_t count = 0;
    /// Its first contents. Empty for memory that starts undefined.
    Values initial;
    /// The least and greatest right value of each element afterwards; NaN where only NaN is right.
    /// Empty for memory that is not read back.
    Values low;
    Values high;
    /// For an image: its format, and its width, height and, in three dimensions, depth.
    std::optional<ImageFormat> format;
    Numbers extent;
    /// For an image: "CL_MEM_WRITE_ONLY" or the like.
    std::string access;

    bool operator==(const Argument&) const = default;
};

struct Launch {
    std::string kernel;
    /// Indexes into Experiment::arguments.
    Numbers arguments;
    Numbers global;
    /// Empty to let the driver choose.
    Numbers local;

    bool operator==(const Launch&) const = default;
};

struct Experiment {
    std::string source;
    /// SPIR-V words, used instead of the source when present.
    Numbers module;
    std::string options;
    std::vector<Argument> arguments;
    std::vector<Launch> launches;
    /// What the kernels must print.
    std::string printed;
    /// Whether the event timer must roughly agree with the host's clock about the last launch.
    bool timed = false;

    bool operator==(const Experiment&) const = default;
};

/// The event timer is wrong when it is this many times off the host's clock in each of
/// `timerAttempts` launches. A busy host can stretch one launch; it does not stretch all tenfold.
inline constexpr int grossTimerRatio = 10;
inline constexpr int timerAttempts = 5;

/// Whether `actual` is right for an element that must lie from `low` to `high`.
bool within(double actual, double low, double high);

}  // namespace clscope
