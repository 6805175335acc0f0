#pragma once

#include <cstdint>
#include <string>

#include "core/base/enum_names.h"

namespace clscope {

enum class Resource : std::uint8_t {
    AddressSpace,
    Data,
    Stack,
    FileSize,
    CpuTime,
    OpenFiles,
    Processes,
    GroupMemory,     ///< What a control group's limit leaves.
    GroupProcesses,  ///< Likewise.
    Disk,            ///< The room in a folder.
    Execution,       ///< None, for a folder on a noexec mount.
};
constexpr auto namesOf(Resource /*tag*/) {
    return enumNames("address_space", "data", "stack", "file_size", "cpu_time", "open_files", "processes",
                     "cgroup_memory", "cgroup_processes", "disk", "execution");
}

/// How much of something a process may take: bytes, seconds or a count.
struct Allowance {
    Resource resource = Resource::AddressSpace;
    std::uint64_t amount = 0;
    std::string folder;

    bool operator==(const Allowance&) const = default;
};

}  // namespace clscope
