#pragma once

#include "core/model/json/result_fields.h"
#include "core/model/kernel_run.h"

// The JSON of `run`, which is also its form over ssh. Keys are a public format: add to them, and never
// rename one.

namespace clscope {

void fields(auto& map, RunDiagnosis& diagnosis) {
    map.need("id", diagnosis.id, TextKind::Own);
    map.need("verdict", diagnosis.verdict);
    map("line", diagnosis.line);
    map("file", diagnosis.file, TextKind::Own);
    map("device", diagnosis.device);
    map("index", diagnosis.index);
    map.need("summary", diagnosis.summary, TextKind::Own);
    map.need("fix", diagnosis.fix, TextKind::Own);
}

void fields(auto& map, Disagreement& difference) {
    map.need("argument", difference.argument, TextKind::Code);
    map.need("against", difference.against);
    map.need("count", difference.count);
    map.need("total", difference.total);
    map.need("first", difference.first, TextKind::Own);
    map("ulps", difference.ulps);
    map("pictures", difference.pictures);
}

void fields(auto& map, VariantRun& run) {
    map.need("local", run.variant.local);
    map.need("macros", run.variant.macros, TextKind::Own);
    map("seconds", run.seconds);
    map.need("state", run.state);
    map.need("agrees", run.agrees);
    map("detail", run.detail, TextKind::Own);
}

void fields(auto& map, DeviceRun& run) {
    map.need("device", run.deviceName);
    map.need("label", run.label);
    map.need("index", run.device);
    map.need("state", run.state);
    map.keep("agrees", run.agrees);
    map("seconds", run.seconds);
    map("detail", run.detail, TextKind::Own);
    map("log", run.log, TextKind::Own);
    map("printed", run.printed);
    map("differences", run.differences);
    map("proof", run.proof);
    map("best", run.best);
    map("baseline", run.baseline);
    map("gain", run.gain);
    map("variants", run.variants);
}

void fields(auto& map, KernelRun& run) {
    map.need("verdict", run.verdict);
    map.keep("summary", run.summary, TextKind::Own);
    map.keep("complete", run.complete);
    map.keep("runs", run.runs);
    map.keep("diagnoses", run.diagnoses);
    map.keep("referee", run.coverage);
    map("covered", run.covered, TextKind::Own);
    map("notes", run.notes, TextKind::Own);
    map("signature", run.signature);
    map("missing", run.missing, TextKind::Code);
}

}  // namespace clscope
