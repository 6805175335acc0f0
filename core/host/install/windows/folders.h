#pragma once

#include "core/host/install/machine.h"
#include "core/host/install/registry_routes.h"

namespace clscope::install {

/// "C:\Windows\System32" for "System32".
std::string windowsFolder(const Machine& machine, std::string_view name);

/// The folders in a variable such as PATH.
Strings foldersIn(const Machine& machine, std::string_view variable);

/// Each of `names` in each SDK that a variable points to.
Strings sdkFolders(const Machine& machine, std::initializer_list<const char*> names);

/// A Locate for this machine.
LibraryFile locateFor(const Machine& machine, const std::string& name, unsigned programBits);

/// Whether the file is a program or library for this processor.
bool suitsThisProcess(const std::string& path);

}  // namespace clscope::install
