#pragma once

#include "core/model/protocol.h"

namespace clscope {

/// What has been learnt from one driver. Platforms and devices are numbered within it.
struct Survey {
    Driver driver;
    std::vector<Platform> platforms;
    /// By platform.
    std::vector<std::vector<Device>> devices;
    std::optional<LoaderTried> loader;
    /// How clGetDeviceIDs failed, if it did.
    std::optional<Cause> listRefused;

    /// Null where no such platform or device has been announced.
    Answers* answersOf(std::size_t platform, std::optional<std::size_t> device);
    [[nodiscard]] std::size_t deviceCount() const;
};

/// Adds an enumeration's event. Events may repeat, since a new worker starts over, and those
/// that make no sense are dropped, since a driver can corrupt its worker.
void apply(Survey& survey, const Event& event);

/// Replaces the report's drivers, platforms and devices. The order is that of `surveys`,
/// however the workers were timed.
void assemble(Report& report, const std::vector<Survey>& surveys);

}  // namespace clscope
