#pragma once

#include "core/jobs/job.h"
#include "core/model/json/result_fields.h"

namespace clscope::jobs {

/// Builds a kernel on the devices all at once, explains the failures and tries the mechanical fixes.
struct Build {
    static constexpr std::string_view name = "build";
    static constexpr const char* valueKey = "builds";
    using Value = std::vector<DeviceBuild>;

    std::vector<std::size_t> devices;
    KernelSource source;
    /// The folder of the kernel's file, where its headers may be. Empty for a kernel that is no file.
    std::string folder;

    [[nodiscard]] Result<Value> run(const Context<Value>& context) const;
    [[nodiscard]] bool fits(const Value& builds) const {
        return std::ranges::all_of(builds,
                                   [&](const DeviceBuild& each) { return includes(devices, each.device); });
    }
};

void fields(auto& map, Build& job) {
    map("devices", job.devices);
    map.keep("source", job.source);
    map("folder", job.folder);
}

}  // namespace clscope::jobs
