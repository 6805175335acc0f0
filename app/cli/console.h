#pragma once

#include "app/cli/options.h"
#include "core/files/outputs.h"
#include "core/jobs/explorer.h"
#include "core/present/document.h"

namespace clscope::cli {

/// Refuses, before any work, the outputs that cannot be written or would destroy something. They are the
/// forms that were asked for, which hold `content`, and the command's own `others`.
Result<> checkOutputs(const Options& options, files::Content content, const Strings& inputs,
                      std::vector<files::Output> others = {});

/// Writes each form that was asked for, and the text on standard output unless a form went there.
/// One that fails does not cost the others.
Result<> deliver(const Options& options, const std::function<std::string(exporting::Form)>& render,
                 const present::Document& text);

/// A line on standard error.
void say(std::string_view message);

/// Workers are this program, Ctrl-C cancels, and progress shows on a terminal.
remote::Explorer explorerFor(const Options& options);

}  // namespace clscope::cli
