#pragma once

#include "core/base/named_file.h"
#include "core/model/kernel_build.h"
#include "core/model/report.h"

namespace clscope::exporting {

/// A C99 program for each distinct failure in the report, made from the very scenario that failed.
std::vector<NamedFile> reproducers(const Report& report, const std::string& savedAs = {});

/// One that only builds a user's kernel.
std::string buildReproducer(const Report& report, const DeviceBuild& build, const KernelSource& source,
                            const std::string& fileName);

}  // namespace clscope::exporting
