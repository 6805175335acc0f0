#include "core/model/cause.h"

#include "core/base/units.h"

namespace clscope {
namespace {

std::string limitText(const Allowance& limit) {
    const std::string bytes = formatBytes(limit.amount);
    switch (limit.resource) {
    case Resource::AddressSpace: return "ulimit -v allows " + bytes;
    case Resource::Data: return "ulimit -d allows " + bytes;
    case Resource::Stack: return "ulimit -s allows " + bytes;
    case Resource::FileSize: return "ulimit -f allows " + bytes;
    case Resource::CpuTime: return formatText("ulimit -t allows {} s", limit.amount);
    case Resource::OpenFiles: return formatText("ulimit -n allows {}", limit.amount);
    case Resource::Processes: return formatText("ulimit -u allows {}", limit.amount);
    case Resource::GroupMemory: return "its cgroup leaves it " + bytes;
    case Resource::GroupProcesses: return formatText("its cgroup allows {} more", limit.amount);
    case Resource::Disk: return formatText("{} has {} free", limit.folder, bytes);
    case Resource::Execution: break;
    }
    return limit.folder + " is on a noexec mount";
}

std::string_view hindranceText(Hindrance hindrance) {
    switch (hindrance) {
    case Hindrance::Busy: return "the device is busy, or short of memory";
    case Hindrance::Killed: return "the process was killed or stopped from outside";
    case Hindrance::Paused: return "the run was stopped for a while, or the machine slept";
    case Hindrance::Memory: return "the process ran out of memory";
    case Hindrance::FileSize: return "the process met its limit on the size of a file";
    case Hindrance::CpuTime: return "the process met its limit on CPU time";
    case Hindrance::OpenFiles: return "the process met its limit on open files";
    case Hindrance::Processes: return "the process could start no more threads or processes";
    case Hindrance::Disk: return "the disk is full";
    case Hindrance::Cache: return "the driver cannot run kernels from its cache folder";
    case Hindrance::Linker: return "the system's linker cannot link a kernel";
    case Hindrance::PrintsElsewhere: return "the text from printf goes somewhere other than standard output";
    case Hindrance::Unrepeated: return "it failed once, and not again in a new process";
    case Hindrance::Misfit: break;
    }
    return "the scenario's steps do not fit its kernel";
}

}  // namespace

std::string sentenceOf(const Cause& cause, const std::string& what) {
    return (cause.call.empty() ? capitalised(what) : what) + ".";
}

std::string driversDeath(const Cause& cause) {
    if (cause.kind == Mishap::Signalled) return formatText("crashed ({})", cause.signal);
    if (cause.kind == Mishap::Exited) return formatText("ended the process (exit status {})", cause.code);
    return formatText("hung for {:g} s", cause.seconds);
}

std::string processEnd(const Cause& cause) {
    if (cause.kind == Mishap::Signalled) return "was ended by " + cause.signal;
    if (cause.kind == Mishap::Exited) return formatText("ended with exit status {}", cause.code);
    return formatText("{} for {:g} s", cause.kind == Mishap::Hung ? "gave no answer" : "stayed stopped",
                      cause.seconds);
}

std::string reasonOf(const Excuse& excuse) {
    const std::string reason(hindranceText(excuse.hindrance));
    return excuse.limit ? formatText("{} ({})", reason, limitText(*excuse.limit)) : reason;
}

std::string describe(const Excuse& excuse) {
    return std::string(trimmed(formatText("Not judged: {}. {}", reasonOf(excuse), excuse.what)));
}

}  // namespace clscope
