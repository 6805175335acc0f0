#pragma once

#include "core/model/kernel_build.h"
#include "core/model/report.h"

// The JSON form of what is learnt about a platform or a device. See mapping.h.
// Keys are a public format: add to them, and never rename one.

namespace clscope {

void fields(auto& map, NamedVersion& entry) {
    map.need("name", entry.name);
    map.need("version", entry.version);
}

void fields(auto& map, ImageFormat& format) {
    map.need("order", format.order);
    map.need("type", format.type);
}

void fields(auto& map, FormatList& list) {
    map.need("image_type", list.imageType);
    map.need("access", list.access);
    map.need("formats", list.formats);
}

void fields(auto& map, Argument& argument) {
    map.need("name", argument.name);
    map.need("storage", argument.storage);
    map.need("element", argument.element);
    map.need("count", argument.count);
    map("initial", argument.initial);
    map("low", argument.low);
    map("high", argument.high);
    map("format", argument.format);
    map("extent", argument.extent);
    map("access", argument.access);
}

void fields(auto& map, Launch& launch) {
    map.need("kernel", launch.kernel);
    map.need("arguments", launch.arguments);
    map.need("global", launch.global);
    map("local", launch.local);
}

void fields(auto& map, Experiment& experiment) {
    map("source", experiment.source);
    map("module", experiment.module);
    map("options", experiment.options);
    map("arguments", experiment.arguments);
    map("launches", experiment.launches);
    map("printed", experiment.printed);
    map("timed", experiment.timed);
}

void fields(auto& map, Mismatch& mismatch) {
    map.need("where", mismatch.where);
    map.need("expected", mismatch.expected);
    map.need("actual", mismatch.actual);
}

void fields(auto& map, Failure& failure) {
    map("name", failure.name);
    map.need("what", failure.what);
    map("mismatches", failure.mismatches);
    map.need("experiment", failure.experiment);
}

void fields(auto& map, CheckCase& part) {
    map.need("name", part.name);
    map.need("verdict", part.verdict);
    map("detail", part.detail);
}

void fields(auto& map, Repeats& repeats) {
    map.need("runs", repeats.runs);
    map.need("failures", repeats.failures);
    map.need("fails_unoptimised", repeats.failsUnoptimised);
}

void fields(auto& map, Pictures& pictures) {
    map.need("width", pictures.width);
    map.need("expected", pictures.expected);
    map.need("actual", pictures.actual);
}

void fields(auto& map, CheckResult& check) {
    map.need("id", check.id);
    map.need("verdict", check.verdict);
    map.keep("detail", check.detail);
    map("claim", check.claim);
    map.keep("measured", check.measured);
    map("cases", check.cases);
    map("failures", check.failures);
    map("repeats", check.repeats);
    map("pictures", check.pictures);
    map("commands", check.commands);
    map("source", check.source);
    map("options", check.options);
    map("build_log", check.buildLog);
    map("driver_output", check.driverOutput);
}

void fields(auto& map, SeriesPoint& point) {
    map.need("x", point.x);
    map.need("y", point.y);
    map("curve", point.curve);
}

void fields(auto& map, Limit& limit) {
    map.need("value", limit.value);
    map.need("derivation", limit.derivation);
}

void fields(auto& map, MemoryLevel& level) {
    map.need("up_to_bytes", level.upToBytes);
    map.need("seconds", level.seconds);
}

void fields(auto& map, BenchmarkResult& benchmark) {
    map.need("id", benchmark.id);
    map.need("state", benchmark.state);
    map("value", benchmark.value);
    map.keep("unit", benchmark.unit);
    map("timer", benchmark.timer);
    map("detail", benchmark.detail);
    map("spread", benchmark.spread);
    map("samples", benchmark.samples);
    map("method", benchmark.method);
    map("parameters", benchmark.parameters);
    map("notes", benchmark.notes);
    map("limit", benchmark.limit);
    map("levels", benchmark.levels);
    map("series", benchmark.series);
}

void answerFields(auto& map, Answers& answers) {
    map.keep("properties", answers.properties);
    map.keep("unanswered", answers.unanswered);
    map("malformed", answers.malformed);
}

void fields(auto& map, Platform& platform) {
    map("driver", platform.driver);
    map("program_index", platform.programIndex);
    map("devices_error", platform.devicesError);
    answerFields(map, platform);
}

void fields(auto& map, Device& device) {
    map.need("platform", device.platform);
    map.keep("index_in_platform", device.indexInPlatform);
    map.keep("list_index", device.listIndex);
    answerFields(map, device);
    map("image_formats", device.imageFormats);
    map.keep("checks", device.checks);
    map.keep("benchmarks", device.benchmarks);
}

void fields(auto& map, KernelResources& kernel) {
    map.need("name", kernel.name);
    map("work_group_size", kernel.workGroupSize);
    map("local_bytes", kernel.localBytes);
    map("private_bytes", kernel.privateBytes);
}

void fields(auto& map, KernelSource& source) {
    map.need("source", source.text);
    map.need("options", source.options);
}

}  // namespace clscope
