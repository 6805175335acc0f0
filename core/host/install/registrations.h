#pragma once

#include <functional>

#include "core/host/install/machine.h"

namespace clscope::install {

/// The drivers that folders, the registry and variables name, judged by the rules of `loader`. Those left in
/// the state Ok are yet to be tried; the others are duplicates, or are not seen by programs.
std::vector<Driver> findRegistrations(const Machine& machine, const Loader& loader);

/// Libraries of well-known drivers that none of `registered` leads to.
std::vector<Driver> findUnregistered(const Machine& machine, const std::vector<Driver>& registered);

/// `driver` as one that programs do not see.
Driver hidden(Driver driver, DriverProblem problem, std::string why);

/// `drivers`, each repeat marked, and then those of `ignored` that no other registration leads to.
/// `identity` is the same for one library, however it is named.
std::vector<Driver> withDuplicatesMarked(std::vector<Driver> drivers, const std::vector<Driver>& ignored,
                                         const std::function<std::string(const Driver&)>& identity);

}  // namespace clscope::install
