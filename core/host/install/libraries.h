#pragma once

#include "core/host/install/machine.h"

// Where the dynamic linker looks, and why it fails. This only explains: whether a library loads is
// always settled by loading it in a worker.

namespace clscope::install {

/// The folders of LD_LIBRARY_PATH, or of PATH on Windows.
Strings userLibraryFolders(const Machine& machine);
/// Those and the system's own, in the order in which they are searched.
Strings libraryFolders(const Machine& machine);

/// The file that a library's name leads to, preferring one for this processor. Empty when there is none.
std::string locateLibrary(const Machine& machine, const std::string& name);

/// Sets the problem of a driver that the linker refused. Its `detail` holds the linker's own words.
void explainLoadFailure(const Machine& machine, Driver& driver);

}  // namespace clscope::install
