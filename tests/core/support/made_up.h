#pragma once

#include "core/model/report.h"

// Made-up reports, and ways to look into them.

namespace clscope::test {

/// An OpenCL 3.0 CPU with images and doubles, about which there is nothing to say.
Device cpuDevice(const std::string& name = "Some CPU");
/// The same as a card of its own, from the vendor with this PCI id.
Device gpuDevice(const std::string& name = "Some GPU", std::uint64_t vendor = 0x10DE);

/// Adds a working driver, libNAME.so, with one platform called `name`.
void addDriver(Report& report, const std::string& name, const std::vector<Device>& devices);
/// A finished run on Debian with a good loader and one driver, "alpha", which has these devices.
Report reportWith(const std::vector<Device>& devices);
/// A trial in which each of the report's platforms was seen with all its devices.
Trial trialSeeingAll(const Report& report, TrialKind kind);

/// "error driver.none", for each finding.
Strings headlines(const std::vector<Finding>& findings);

}  // namespace clscope::test
