#include "core/host/supervisor/weigh.h"

#include "core/host/install/examine.h"
#include "core/os/allowances.h"

namespace clscope::supervisor {
namespace {

std::string cacheFolder(const Settings& settings) {
    return install::poclCacheFolder({.environment = settings.environment});
}

bool isUnfit(const std::string& folder) {
    return std::ranges::any_of(os::folderAllowances(folder), catalog::isTight);
}

}  // namespace

std::optional<Excuse> weigh(const Settings& settings, catalog::Evidence evidence, const std::string& what) {
    evidence.allowances = os::processAllowances();
    appendAll(evidence.allowances, os::folderAllowances(cacheFolder(settings)));
    // Other compilers keep their files there, and run none of them.
    for (const Allowance& each : os::folderAllowances(os::temporaryFolder())) {
        if (each.resource == Resource::Disk) evidence.allowances.push_back(each);
    }
    auto excuse = catalog::excuseFor(evidence);
    if (excuse) excuse->what = what;
    return excuse;
}

std::optional<Excuse> weigh(const Settings& settings, const Incident& death, std::uint64_t workBytes) {
    return weigh(settings, {.cause = death.cause, .words = death.output, .workBytes = workBytes},
                 formatText("The process {} {}.", processEnd(death.cause), describe(death.step)));
}

bool cacheLooksUnfit(const Settings& settings) {
    return isUnfit(cacheFolder(settings));
}

bool anotherCacheCures(const Settings& settings, const std::function<bool(const Changes&)>& succeeds) {
    for (const std::string& parent :
         Strings{os::temporaryFolder(), "/var/tmp", "/dev/shm", os::variable(settings.environment, "HOME")}) {
        if (!os::isFolder(parent) || isUnfit(parent)) continue;
        const os::ScratchFolder folder(parent);
        // A driver that left the folder empty was not cured by it.
        if (!folder.path().empty())
            return succeeds({{"POCL_CACHE_DIR", folder.path()}}) && !os::listFolder(folder.path()).empty();
    }
    return false;
}

}  // namespace clscope::supervisor
