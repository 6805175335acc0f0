#pragma once

#include "core/model/json/benchmark_fields.h"
#include "core/model/json/check_fields.h"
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
