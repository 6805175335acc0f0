#pragma once

#include "core/model/json/machine_fields.h"
#include "core/model/json/result_fields.h"
#include "core/model/json/trace_fields.h"

// The JSON form of a whole report. See fields.h.
// Keys are a public format: add to them, and never rename one.

namespace clscope {

void fields(auto& map, Report& report) {
    map.keep("complete", report.complete);
    map.keep("enumerated", report.enumerated);
    map.keep("created", report.created);
    map.keep("tool", report.tool);
    map("listing", report.listing);
    map.keep("host", report.host);
    map("environment", report.environment);
    map("loader", report.loader);
    map.keep("drivers", report.drivers);
    map.need("platforms", report.platforms);
    map.need("devices", report.devices);
    map("trials", report.trials);
    map("installation", report.installation);
    map("excuses", report.excuses);
    map("trace", report.trace);
    map.keep("findings", report.findings);
}

}  // namespace clscope
