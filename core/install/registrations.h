#pragma once

#include "core/install/machine.h"

namespace clscope::install {

/// The drivers that folders and variables name, judged by the rules of `loader`. Those left in the
/// state Ok are yet to be tried; the others are duplicates, or are not seen by programs.
std::vector<Driver> findRegistrations(const Machine& machine, const Loader& loader);

/// Libraries of well-known drivers that none of `registered` leads to.
std::vector<Driver> findUnregistered(const Machine& machine, const std::vector<Driver>& registered);

}  // namespace clscope::install
