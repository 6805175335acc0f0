#pragma once

#include <algorithm>

#include "core/model/calls.h"

// What the layer writes inside a traced program, and the tracer reads. The layer is embedded in the program
// that reads its record, so this format is private and has no version.
//
// The tracer makes a folder with a Board in it. Each process takes a number from the board, and writes the
// files NUMBER.0, NUMBER.1 and so on through shared memory, so that what it wrote outlives it. A file is a
// run of entries, up to one whose size is zero. An entry is a Head, some words and some bytes, padded to
// whole words. Times are the nanoseconds of the steady clock.

namespace clscope::record {

using Word = std::uint64_t;

inline constexpr const char* folderVariable = "CLSCOPE_TRACE_FOLDER";
/// The whole of OPENCL_LAYERS. Its last is ours.
inline constexpr const char* layersVariable = "CLSCOPE_TRACE_LAYERS";
/// The kernel to capture, and which of its launches, from 1.
inline constexpr const char* kernelVariable = "CLSCOPE_TRACE_KERNEL";
inline constexpr const char* launchVariable = "CLSCOPE_TRACE_LAUNCH";

inline constexpr const char* boardFile = "board";
inline constexpr const char* layerFile = "layer.so";
/// A link to the loader that our front stands for.
inline constexpr const char* loaderFile = "loader.so";
/// Followed by its handle in decimal, it holds a captured buffer or image.
inline constexpr const char* memoryFile = "memory-";

struct Board {
    std::uint32_t processes = 0;
    /// The errno with which a process last had to stop recording.
    std::int32_t trouble = 0;
    /// Whether a process has taken the capture on itself.
    std::uint32_t capturing = 0;
};

/// They start small, since a build system or a test runner may start thousands of processes.
constexpr std::size_t segmentBytes(std::uint64_t index) {
    return std::size_t{64} << (10 + std::min<std::uint64_t>(index, 4));
}
/// Longer bytes take several entries, which are joined.
inline constexpr std::size_t mostEntryBytes = 32768;
inline constexpr std::size_t mostArguments = 14;

enum class Entry : std::uint8_t {
    Start,    ///< The process's id, and whether it was forked from one that used OpenCL. Its working folder.
    Begin,    ///< Tagged with a Call: the time, its handles' kinds, and its arguments.
    Pointee,  ///< Tagged with the place of an argument of the thread's call: what that points to.
    End,      ///< The time, the status, the result, the event made, and the ticket of its Timing or zero.
    Fact,     ///< Tagged with a Fact: its object, a device or an index, and where in the answer it starts.
    Timing,   ///< A ticket, the device's times for queued, start and end, and the time when they were read.
    Exit,     ///< The process is leaving through exit().
};

struct Head {
    /// Of the bytes that follow, without the padding, plus this head. It is written last.
    std::uint32_t size = 0;
    Entry entry = Entry::Start;
    std::uint8_t tag = 0;
    std::uint16_t thread = 0;
};

/// Four bits for each argument, and the last four for the result.
enum class Handle : std::uint8_t { None, Device, Context, Queue, Memory, Program, Kernel, Event, Sampler };
inline constexpr std::size_t handleKinds = 9;
inline constexpr std::size_t resultPlace = 15;

constexpr Handle handleAt(Word kinds, std::size_t place) {
    const Word kind = (kinds >> (4 * place)) & 15U;
    return kind < handleKinds ? static_cast<Handle>(kind) : Handle::None;
}

/// What the layer has asked the driver, in the driver's own bytes.
enum class Fact : std::uint8_t {
    /// Of a device, which this one introduces.
    Version,
    Name,
    PlatformName,
    PlatformVersion,
    Type,
    MostGroup,
    MostItems,
    LocalBytes,
    LargestBuffer,
    MemoryBytes,
    SharesMemory,
    Alignment,
    MostWidth,
    MostHeight,
    /// Of a context.
    Devices,
    /// Of a queue.
    Properties,
    /// Of a program, for a device.
    BuildLog,
    KernelNames,
    /// Of a kernel. It has MostGroup and LocalBytes too, for each device.
    ArgumentCount,
    RequiredGroup,
    ArgumentName,
    ArgumentType,
    /// Of a buffer or an image, which has a Type too.
    Size,
    Flags,
    Format,
    PixelBytes,
    Width,
    Height,
    Depth,
    /// Of a sampler.
    Normalized,
    Addressing,
    Filter,
    /// Of a kernel, during its launch: a Capturing, and as its index the errno or OpenCL's code.
    Captured,
};

enum class Capturing : std::uint8_t { Done, WaitsForUserEvent, CannotRead, CannotWrite };

}  // namespace clscope::record
