#pragma once

#include "core/model/json/cause_fields.h"
#include "core/model/report.h"

// The JSON form of what is learnt about a machine and its drivers. See fields.h.
// Keys are a public format: add to them, and never rename one.

namespace clscope {

void fields(auto& map, Tool& tool) {
    map.keep("version", tool.version);
}

void fields(auto& map, ListingLine& line) {
    map.need("number", line.number);
    map.need("text", line.text);
}

void fields(auto& map, Listing& listing) {
    map.need("dialect", listing.dialect, TextKind::Own);
    map.keep("unread_count", listing.unreadCount);
    map("unread", listing.unread);
}

void fields(auto& map, Host& host) {
    map.keep("os", host.os, TextKind::Own);
    map("family", host.family, TextKind::Own);
    map("kernel", host.kernel);
    map("architecture", host.architecture, TextKind::Own);
    map("cpu", host.cpu);
    map("cpu_features", host.cpuFeatures, TextKind::Own);
    map("memory_bytes", host.memoryBytes);
    map("name", host.name);
    map("user", host.user);
    map("home", host.home);
}

void fields(auto& map, Loader& loader) {
    map.need("state", loader.state);
    map("path", loader.path);
    map("exports", loader.exports);
    map("lacks", loader.lacks, TextKind::Own);
    map("detail", loader.detail);
    map("maker", loader.maker);
    map("package", loader.package);
    map("properties", loader.properties);
    map("variables", loader.variables, TextKind::Own);
    map("vendors_folder", loader.vendorsFolder);
}

void fields(auto& map, Step& step) {
    map.need("stage", step.stage);
    map("name", step.name, TextKind::Own);
    map("platform", step.platform);
    map("device", step.device);
}

void fields(auto& map, Incident& incident) {
    map.need("ending", incident.ending);
    map.need("step", incident.step);
    map.need("how", incident.how, TextKind::Own);
    map("output", incident.output);
    map.keep("cause", incident.cause);
}

void fields(auto& map, Driver& driver) {
    map.keep("registered_by", driver.registeredBy);
    map.keep("library", driver.library);
    map.need("state", driver.state);
    map("problem", driver.problem);
    map("detail", driver.detail, TextKind::Own);
    map("path", driver.path);
    map("package", driver.package);
    map("missing_dependencies", driver.missingDependencies);
    map("duplicate_of", driver.duplicateOf);
    map("route", driver.route);
    map("incidents", driver.incidents);
    map("circumstance", driver.circumstance);
    map("excuse", driver.excuse);
    map("start_seconds", driver.startSeconds);
}

void fields(auto& map, SeenPlatform& platform) {
    map.need("name", platform.name);
    map.keep("version", platform.version);
    map.keep("devices", platform.devices);
}

void fields(auto& map, Trial& trial) {
    map.need("kind", trial.kind);
    map("drivers", trial.drivers);
    map("loader", trial.loader);
    map("variables", trial.variables);
    map.need("ending", trial.ending);
    map("detail", trial.detail);
    map.keep("platforms", trial.platforms);
}

void fields(auto& map, HeaderFile& header) {
    map.need("path", header.path);
    map("version", header.version);
    map("package", header.package);
}

void fields(auto& map, PciGpu& gpu) {
    map.need("address", gpu.address);
    map.need("vendor_id", gpu.vendorId);
    map.need("device_id", gpu.deviceId);
    map("kernel_driver", gpu.kernelDriver, TextKind::Own);
    map("drives_display", gpu.drivesDisplay);
    map("largest_bar_bytes", gpu.largestBarBytes);
    map("in_kfd", gpu.inKfd);
}

void fields(auto& map, DeviceNode& node) {
    map.need("path", node.path);
    map("group", node.group);
    map.keep("denied", node.denied);
    map("needs_new_login", node.needsNewLogin);
}

void fields(auto& map, NvidiaState& nvidia) {
    map("module_version", nvidia.moduleVersion);
    map("library_version", nvidia.libraryVersion);
    map.keep("uvm_loaded", nvidia.uvmLoaded);
}

void fields(auto& map, Installation& installation) {
    map.keep("headers", installation.headers);
    map.keep("other_loaders", installation.otherLoaders);
    map("link_library", installation.linkLibrary);
    map.keep("gpus", installation.gpus);
    map.keep("nodes", installation.nodes);
    map("nvidia", installation.nvidia);
    map("surroundings", installation.surroundings, TextKind::Own);
    map("was_suspended", installation.wasSuspended);
    map("unwritable_cache", installation.unwritableCache);
    map("comma_locale", installation.commaLocale);
}

void fields(auto& map, Finding& finding) {
    map.need("id", finding.id, TextKind::Own);
    map.need("severity", finding.severity);
    map("driver", finding.driver);
    map("device", finding.device);
    map.need("summary", finding.summary, TextKind::Own);
    map.keep("evidence", finding.evidence);
    map.keep("fix", finding.fix, TextKind::Own);
    map("command", finding.command);
    map("check", finding.check, TextKind::Own);
}

}  // namespace clscope
