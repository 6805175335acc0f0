#include "core/analysis/findings/excuse_advice.h"

#include "core/analysis/findings/advice.h"

namespace clscope::analysis {
namespace {

constexpr const char* moveCache = "export POCL_CACHE_DIR=FOLDER";

Finding limitAdvice(const Excuse& excuse, std::string otherwise) {
    Finding finding{.id = "environment.limit", .severity = Severity::Warning, .fix = std::move(otherwise)};
    if (!excuse.limit || excuse.limit->resource == Resource::Disk) return finding;
    const bool ofGroup =
        excuse.limit->resource == Resource::GroupMemory || excuse.limit->resource == Resource::GroupProcesses;
    finding.fix = ofGroup ? "Raise the limit of the container, service or batch job, and run again."
                          : "Run again where that ulimit is higher or unset. It comes from the shell, "
                            "/etc/security/limits.conf or the batch system.";
    finding.fix += " Your own programs meet the same limit.";
    return finding;
}

}  // namespace

Finding adviceFor(const Host& host, const Excuse& excuse) {
    const auto warning = [](std::string id, std::string fix, std::string command = "") {
        return Finding{.id = std::move(id),
                       .severity = Severity::Warning,
                       .fix = std::move(fix),
                       .command = std::move(command)};
    };
    switch (excuse.hindrance) {
    case Hindrance::Busy:
        return warning(
            "device.busy",
            "Close other programs that use the device or its memory, and run again. A card in exclusive "
            "mode serves one process at a time; on NVIDIA, nvidia-smi shows the mode and who holds it.");
    case Hindrance::Killed:
        return warning(
            "environment.killed",
            "Run again. If it recurs, look for the out-of-memory killer in dmesg, or for a watchdog, "
            "a batch system or an administrator that ends processes.");
    case Hindrance::Paused:
        return {
            .id = "environment.paused",
            .fix =
                "That time was not counted against any driver. Measure again, if figures were being taken."};
    case Hindrance::Memory:
        return limitAdvice(excuse, "Free some memory, or raise the limit on it, and run again.");
    case Hindrance::Disk:
        return limitAdvice(excuse,
                           "Make room on the disk, or point TMPDIR and POCL_CACHE_DIR at one that has some.");
    case Hindrance::Cache:
        return warning(
            "environment.limit",
            "PoCL loads each kernel as a library from its cache. Give it a folder that can be written, "
            "on a mount without noexec.",
            moveCache);
    case Hindrance::Linker:
        return warning("environment.limit",
                       "PoCL links each kernel with the system's linker. Install that, and the C library's "
                       "development files.",
                       installCommand(host, Package::Linker));
    case Hindrance::PrintsElsewhere:
        return {.id = "device.printf_elsewhere",
                .fix =
                    "The specification lets a driver choose where. Look in its log or the system's, or pass "
                    "values back in a buffer."};
    case Hindrance::Unrepeated:
        return warning(
            "device.intermittent",
            "Run it several times more, with nothing else using the device. If it recurs, suspect heat, "
            "overclocking or failing memory as well as the driver.");
    case Hindrance::Misfit:
        return warning("check.misfit",
                       "Give the launch its kernel's name, and one argument of the right kind and "
                       "size for each parameter.");
    default: return limitAdvice(excuse, "Raise that limit, and run again.");
    }
}

}  // namespace clscope::analysis
