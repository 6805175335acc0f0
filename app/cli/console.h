#pragma once

#include "app/cli/options.h"
#include "core/files/outputs.h"
#include "core/formats/privacy/privacy.h"
#include "core/jobs/perform.h"
#include "core/present/document.h"

namespace clscope::cli {

/// Refuses, before any work, the outputs that cannot be written or would destroy something. They are the
/// forms that were asked for, which hold `content`, and the command's own `others`.
Result<> checkOutputs(const Options& options, files::Content content, const Strings& inputs,
                      std::vector<files::Output> others = {});

/// Writes each form that was asked for, and the text on standard output unless a form went there.
/// One that fails does not cost the others. With `aside`, the text goes to standard error, and always.
Result<> deliver(const Options& options, const std::function<std::string(exporting::Form)>& render,
                 const present::Document& text, bool aside = false);

const Host& thisMachine();

/// The report as it may be passed on: it identifies nobody without --identify.
Report shareable(const Options& options, Report report);
/// Does the same to anything else that has fields(). `host` is the machine that it is about.
template <class Value>
Value shareable(const Options& options, Value value, const Host& host) {
    if (!options.identify) analysis::Scrubber(host, thisMachine()).throughout(value);
    return value;
}

/// A line on standard error.
void say(std::string_view message);

/// Workers are this program, Ctrl-C cancels, and progress shows on a terminal.
jobs::Site siteFor(const Options& options);

}  // namespace clscope::cli
