#pragma once

#include "core/device/opencl/session.h"

// A user's own kernel, beside the driver.

namespace clscope::lab {

/// Nothing when the source does not build, or the driver cannot tell.
std::optional<SignatureRead> signatureOf(opencl::Session& session, const KernelSource& source,
                                         const std::string& kernel);

/// Before each launch it sends what is known so far.
Performance perform(opencl::Session& session, const Perform& request, const Take& take,
                    const opencl::Send& send);

}  // namespace clscope::lab
