#include "core/os/allowances.h"

#include <sys/resource.h>
#include <sys/statvfs.h>

#include "core/os/posix/system.h"

namespace clscope::os {

std::vector<Allowance> processAllowances() {
    std::vector<Allowance> found;
    for (const auto& [name, resource] : {std::pair{RLIMIT_AS, Resource::AddressSpace},
                                         {RLIMIT_DATA, Resource::Data},
                                         {RLIMIT_STACK, Resource::Stack},
                                         {RLIMIT_FSIZE, Resource::FileSize},
                                         {RLIMIT_CPU, Resource::CpuTime},
                                         {RLIMIT_NOFILE, Resource::OpenFiles},
                                         {RLIMIT_NPROC, Resource::Processes}}) {
        rlimit limit{};
        if (::getrlimit(name, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
            found.push_back({resource, limit.rlim_cur});
    }
    appendAll(found, groupAllowances());
    return found;
}

bool isOnNoexecMount([[maybe_unused]] const std::string& folder) {
#ifdef __linux__
    struct statvfs mount{};
    return ::statvfs(folder.c_str(), &mount) == 0 && (mount.f_flag & ST_NOEXEC) != 0;
#else
    return false;
#endif
}

}  // namespace clscope::os
