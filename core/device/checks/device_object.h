#pragma once

#include "core/device/opencl/session.h"
#include "core/scenario/scenario.h"

namespace clscope::checks {

/// What a scenario creates, made real on the device.
class DeviceObject {
public:
    DeviceObject(opencl::Session& session, const scenario::Create& step);

    void passTo(cl::Kernel& kernel, cl_uint index) const;
    [[nodiscard]] scenario::Data readBack() const;

private:
    void copyShared(void* to, const void* from) const;

    opencl::Session& session_;
    const scenario::Create& step_;
    /// A scalar's value.
    std::string bytes_;
    cl::Memory memory_;
    std::shared_ptr<void> shared_;
};

}  // namespace clscope::checks
