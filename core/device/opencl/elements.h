#pragma once

#include <cstddef>

#include "core/model/experiment.h"

namespace clscope::opencl {

using Bytes = std::vector<std::byte>;

/// Values as the device stores them. Unsigned types wrap, so -1 is the largest.
Bytes pack(const Values& values, Element element);
Values unpack(const Bytes& bytes, Element element);

}  // namespace clscope::opencl
