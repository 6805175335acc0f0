#pragma once

#include "core/jobs/job.h"
#include "core/model/json/run_fields.h"

namespace clscope::jobs {

/// Runs a user's kernel on the devices, and says whose fault it is. When a parameter lacks its value,
/// nothing runs, and the value has the signature and what is missing.
struct Run {
    static constexpr std::string_view name = "run";
    static constexpr const char* valueKey = "run";
    using Value = KernelRun;

    std::vector<std::size_t> devices;
    RunSpec spec;

    [[nodiscard]] Result<Value> run(const Context<Value>& context) const;
    [[nodiscard]] Result<Run> packed() const;
    [[nodiscard]] bool fits(const Value& value) const {
        return std::ranges::all_of(value.runs,
                                   [&](const DeviceRun& each) { return includes(devices, each.device); });
    }
};

void fields(auto& map, Run& job) {
    map("devices", job.devices);
    map.keep("spec", job.spec);
}

}  // namespace clscope::jobs
