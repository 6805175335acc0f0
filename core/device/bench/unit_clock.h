#pragma once

#include "core/device/opencl/session.h"

namespace clscope::bench {

/// The clock at which an NVIDIA GPU really runs. Cards boost past the one that they report, even an H100.
class UnitClock {
public:
    explicit UnitClock(opencl::Session& session);

    /// Takes about two milliseconds. Nothing on any other device, or where the kernel does not work.
    [[nodiscard]] std::optional<std::uint64_t> megahertz() const;

private:
    opencl::Session& session_;
    cl::Kernel kernel_;
};

}  // namespace clscope::bench
