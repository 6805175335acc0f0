#pragma once

#include "core/model/json/fields.h"
#include "core/model/trace.h"

// The JSON form of a trace. See fields.h.
// Keys are a public format: add to them, and never rename one.

namespace clscope {

void fields(auto& map, ProgramCommand& command) {
    map.need("words", command.words);
    map("folder", command.folder);
    map("variables", command.variables);
}

void fields(auto& map, TracedKernel& kernel) {
    map.need("name", kernel.name, TextKind::Own);
    map.need("launches", kernel.launches);
    map.keep("timed", kernel.timed);
    map.keep("seconds", kernel.seconds);
    map.keep("devices", kernel.devices);
}

void fields(auto& map, Span& span) {
    map.need("lane", span.lane);
    map.need("activity", span.activity);
    map.need("name", span.name, TextKind::Own);
    map.need("start", span.start);
    map.need("seconds", span.seconds);
    map("launch", span.launch);
}

void fields(auto& map, TimeSpent& time) {
    map.keep("kernels", time.kernels);
    map.keep("transfers", time.transfers);
    map.keep("builds", time.builds);
    map.keep("waiting", time.waiting);
    map.keep("other_calls", time.otherCalls);
}

void fields(auto& map, Trace& trace) {
    map.keep("command", trace.command);
    map.need("exit_status", trace.exitStatus);
    map("signal", trace.signal, TextKind::Own);
    map("stopped", trace.stopped);
    map.keep("seconds", trace.seconds);
    map.need("calls", trace.calls);
    map.keep("processes", trace.processes);
    map.need("kernels", trace.kernels);
    map.keep("time", trace.time);
    map.keep("lanes", trace.lanes, TextKind::Own);
    map.keep("spans", trace.spans);
    map("spans_left_out", trace.spansLeftOut);
}

}  // namespace clscope
