#pragma once

#include "core/device/checks/probe.h"

namespace clscope::checks {

/// Runs the check with this id. Each id in core/catalog has a line in checks.cpp.
void run(std::string_view id, Probe& probe);

/// The simplest experiment, which several checks vary.
Experiment firstRun();

void kernelRun(Probe& probe);
void longLoop(Probe& probe);
void kernelPrintf(Probe& probe);
void vectorLoad(Probe& probe);
void workGroupSweep(Probe& probe);
void imageWrite2d(Probe& probe);
void imageWrite3d(Probe& probe);
void imageReadWrite(Probe& probe);
void imageFormats(Probe& probe);
void fp64Arithmetic(Probe& probe);
void fp16Arithmetic(Probe& probe);
void fp32Denormals(Probe& probe);
void fp64Math(Probe& probe);
void fp32Math(Probe& probe);
void fp16Math(Probe& probe);
void atomicsInt32(Probe& probe);
void atomicsInt64(Probe& probe);
void subGroupReduce(Probe& probe);
void maxAlloc(Probe& probe);
void sharedVirtualMemory(Probe& probe);
void profilingTimer(Probe& probe);
void languageVersion(Probe& probe, Version version);
void languageCpp(Probe& probe);
void languageSpirv(Probe& probe);

}  // namespace clscope::checks
