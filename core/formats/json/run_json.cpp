#include "core/formats/json/run_json.h"

#include "core/model/json/mapping.h"
#include "core/model/json/run_fields.h"

namespace clscope::json {

std::string writeRun(const KernelRun& run) {
    return dump(write(run), true);
}

}  // namespace clscope::json
