#include <array>

#include "core/catalog/tasks.h"

namespace clscope::catalog {

std::span<const BenchmarkInfo> benchmarks() {
    constexpr std::string_view chains =
        "Multiply-adds in many independent chains. Each counts as two operations.";
    constexpr std::string_view matrixUnits =
        "The matrix units, through mma.sync in inline PTX. An m×n×k product counts as 2mnk operations.";
    static constexpr auto table = std::to_array<BenchmarkInfo>({
        {"compute.fp32", "Single precision", "FLOP/s", 1, chains},
        {"compute.fp64", "Double precision", "FLOP/s", 1, chains},
        {"compute.fp16", "Half precision", "FLOP/s", 1, chains},
        {"compute.int32", "32-bit integers", "OP/s", 1, chains},
        {"compute.int64", "64-bit integers", "OP/s", 1, chains},
        {"compute.int8_dot", "8-bit dot products", "OP/s", 1,
         "Dot products of four bytes with an accumulator. Each counts as eight operations."},
        {"matrix.fp16", "Matrix, fp16", "FLOP/s", 2, matrixUnits},
        {"matrix.bf16", "Matrix, bf16", "FLOP/s", 2, matrixUnits},
        {"matrix.tf32", "Matrix, tf32", "FLOP/s", 2, matrixUnits},
        {"matrix.int8", "Matrix, int8", "OP/s", 2, matrixUnits},
        {"memory.read", "Memory read", "B/s", 1,
         "Reads a buffer far larger than any cache. Each byte read counts once."},
        {"memory.write", "Memory write", "B/s", 1,
         "Writes a buffer far larger than any cache with data that does not compress. Each byte written "
         "counts once."},
        {"memory.copy", "Memory copy", "B/s", 1,
         "Copies one large buffer to another in a kernel. Each byte counts twice, read and written."},
        {"memory.local", "Local memory read", "B/s", 1,
         "Reads the memory that a work-group shares. Each byte read counts once."},
        {"memory.latency", "Memory latency", "s", 1,
         "One work-item follows a random chain of pointers. The figure is one load at the largest size; "
         "steps in the curve are caches.",
         "Working set", "B"},
        {"memory.working_set", "Read speed by working set", "B/s", 1,
         "Reads a small buffer many times over. The figure is the fastest size, and so a cache's speed, not "
         "the memory's.",
         "Working set", "B"},
        {"image.read", "Image read", "B/s", 1,
         "Reads every pixel of a large RGBA float image. Each byte counts once."},
        {"image.write", "Image write", "B/s", 1,
         "Writes every pixel of a large RGBA float image with write_imagef. Each byte counts once."},
        {"transfer.to_device", "Host to device", "B/s", 1,
         "clEnqueueWriteBuffer from pinned host memory at the largest size. The curves show ordinary memory "
         "too.",
         "Transfer size", "B"},
        {"transfer.from_device", "Device to host", "B/s", 1,
         "clEnqueueReadBuffer into pinned host memory at the largest size. The curves show ordinary memory "
         "too.",
         "Transfer size", "B"},
        {"launch.round_trip", "Launch round trip", "s", 1,
         "From enqueueing a one-item kernel until clFinish returns, by the host's clock."},
        {"workgroup.throughput", "Speed by work-group size", "B/s", 1,
         "A sum through local memory at each work-group size. The figure is the input read at the best size.",
         "Work-group size", ""},
    });
    return table;
}

}  // namespace clscope::catalog
