#pragma once

#include "core/model/benchmark_result.h"
#include "core/model/json/fields.h"

// The JSON form of a benchmark's result. See fields.h.
// Keys are a public format: add to them, and never rename one.

namespace clscope {

void fields(auto& map, SeriesPoint& point) {
    map.need("x", point.x);
    map.need("y", point.y);
    map("curve", point.curve, TextKind::Own);
}

void fields(auto& map, Limit& limit) {
    map.need("value", limit.value);
    map.need("derivation", limit.derivation, TextKind::Own);
}

void fields(auto& map, MemoryLevel& level) {
    map.need("up_to_bytes", level.upToBytes);
    map.need("seconds", level.seconds);
}

void fields(auto& map, BenchmarkResult& benchmark) {
    map.need("id", benchmark.id, TextKind::Own);
    map.need("state", benchmark.state);
    map("value", benchmark.value);
    map.keep("unit", benchmark.unit, TextKind::Own);
    map("timer", benchmark.timer);
    map("detail", benchmark.detail, TextKind::Own);
    map("spread", benchmark.spread);
    map("samples", benchmark.samples);
    map("method", benchmark.method);
    map("parameters", benchmark.parameters, TextKind::Own);
    map("notes", benchmark.notes, TextKind::Own);
    map("limit", benchmark.limit);
    map("levels", benchmark.levels);
    map("series", benchmark.series);
}

}  // namespace clscope
