#pragma once

#include "core/base/blob.h"
#include "core/base/result.h"
#include "core/model/run_spec.h"
#include "core/scenario/scenario.h"

// Where a run meets the disk. Errors are sentences.

namespace clscope::files {

/// A spec that needs no file but those in its `files`, and every path that was read for it.
struct OpenedRun {
    RunSpec spec;
    Strings inputs;
};

bool isScenarioName(const std::string& path);

/// Puts the headers into the source, which was read from `path`, and lists the data files. A path of theirs
/// that is not absolute starts from `folder`, or without one from the working folder.
Result<OpenedRun> gatherRun(RunSpec spec, const std::string& path, const std::string& folder = {});
/// Fills in the scenario and the files beside it.
Result<OpenedRun> openScenario(RunSpec spec, const std::string& path);

Result<Dictionary<Blob>> openData(const RunSpec& spec);

/// Large data goes into .npy files beside it, whose names come from their contents, so that none is replaced.
/// Of a spec that tunes, it saves the variant that gets the verdict.
Result<> saveScenario(const RunSpec& spec, const Signature& signature, const std::string& path);
Result<> saveScenario(const scenario::Scenario& work, const std::string& path);

}  // namespace clscope::files
