#include "core/json/answer_json.h"

#include "core/json/mapping.h"
#include "core/json/result_fields.h"

namespace clscope {

static void fields(json::Writer& map, const Match& match) {
    map.need("device", match.device);
    map.need("platform", match.platform);
    map.need("platform_index", match.platformIndex);
    map.need("device_index", match.deviceIndex);
}

static void fields(json::Writer& map, const Rejection& rejection) {
    map.need("device", rejection.device);
    map.need("platform", rejection.platform);
    map.need("why", rejection.why);
    map("unknown", rejection.unknown);
}

static void fields(json::Writer& map, const Diagnosis& diagnosis) {
    map.need("id", diagnosis.id);
    map("line", diagnosis.line);
    map.need("summary", diagnosis.summary);
    map.need("fix", diagnosis.fix);
}

static void fields(json::Writer& map, const DeviceBuild& build) {
    map.need("device", build.deviceName);
    map.need("built", build.attempt.end == BuildEnd::Built);
    map.need("verdict", build.blame);
    map("error", build.attempt.error);
    map.need("log", build.attempt.log);
    map.need("kernels", build.attempt.kernels);
    map.need("diagnoses", build.diagnoses);
    map("mended", build.mended);
}

}  // namespace clscope

namespace clscope::json {

std::string writeSelection(const Selection& selection) {
    return dump({{"matches", write(selection.matches)}, {"rejected", write(selection.rejected)}}, true);
}

std::string writeBuilds(const std::vector<DeviceBuild>& builds) {
    Writer writer;
    writer.need("builds", builds);
    return dump(writer.object, true);
}

}  // namespace clscope::json
