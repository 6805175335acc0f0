#include "core/catalog/blame.h"

#include <thread>

#include "core/base/foreign_text.h"
#include "core/base/units.h"

namespace clscope::catalog {
namespace {

constexpr int outOfHostMemory = -6;

Hindrance hindranceOf(Resource resource) {
    switch (resource) {
    case Resource::FileSize: return Hindrance::FileSize;
    case Resource::CpuTime: return Hindrance::CpuTime;
    case Resource::OpenFiles: return Hindrance::OpenFiles;
    case Resource::Processes:
    case Resource::GroupProcesses: return Hindrance::Processes;
    case Resource::Disk: return Hindrance::Disk;
    case Resource::Execution: return Hindrance::Cache;
    default: return Hindrance::Memory;
    }
}

/// What the C library, LLVM, the dynamic loader and linkers print when they lack something.
std::optional<Hindrance> hindranceNamedIn(std::string_view words) {
    static constexpr auto signs = std::to_array<std::pair<std::string_view, Hindrance>>({
        {"No space left on device", Hindrance::Disk},
        {"Disk quota exceeded", Hindrance::Disk},
        {"File too large", Hindrance::FileSize},
        {"File size limit exceeded", Hindrance::FileSize},
        {"Too many open files", Hindrance::OpenFiles},
        {"out of memory", Hindrance::Memory},
        {"bad_alloc", Hindrance::Memory},
        {"Cannot allocate memory", Hindrance::Memory},
        {"Resource temporarily unavailable", Hindrance::Processes},
        {"failed to map segment", Hindrance::Cache},
        {"Read-only file system", Hindrance::Cache},
        {"cannot find -l", Hindrance::Linker},
        {"unable to find library -l", Hindrance::Linker},
        {"cannot find crt", Hindrance::Linker},
        {"cannot open crt", Hindrance::Linker},
        {"libc_nonshared.a", Hindrance::Linker},
        {"Executable \"ld\" doesn't exist", Hindrance::Linker},
        {"unable to execute command: No such file", Hindrance::Linker},
    });
    for (const auto& [sign, hindrance] : signs) {
        if (containsIgnoringCase(words, sign)) return hindrance;
    }
    return std::nullopt;
}

class Judge {
public:
    explicit Judge(const Evidence& evidence) : evidence_(evidence), cause_(evidence.cause) {}

    [[nodiscard]] std::optional<Excuse> excuse() const {
        if (auto outside = endedFromOutside()) return outside;
        if (cause_.kind == Mishap::Silent) return Excuse{Hindrance::PrintsElsewhere};
        if (evidence_.usersWork && isMisfit()) return Excuse{Hindrance::Misfit};
        if (auto named = starved()) return named;
        if (evidence_.cured) return because(Hindrance::Cache);
        if (isLegalRefusal(cause_)) {
            const auto memory = limit(Resource::AddressSpace, cause_.code != outOfHostMemory);
            return Excuse{memory ? Hindrance::Memory : Hindrance::Busy, memory};
        }
        if (const auto tight = tightLimit()) return Excuse{hindranceOf(tight->resource), tight};
        if (evidence_.repeats && evidence_.repeats->failures < 2) return Excuse{Hindrance::Unrepeated};
        return std::nullopt;
    }

private:
    /// Whether it is tight once the work has its memory, in the driver and in a copy on the host.
    [[nodiscard]] bool pinches(Allowance allowance) const {
        if (hindranceOf(allowance.resource) == Hindrance::Memory && allowance.resource != Resource::Stack)
            allowance.amount -= std::min(allowance.amount, 2 * evidence_.workBytes);
        return isTight(allowance);
    }

    [[nodiscard]] std::optional<Allowance> limit(Resource resource, bool onlyTight) const {
        for (const Allowance& each : evidence_.allowances) {
            if (each.resource == resource && (!onlyTight || pinches(each))) return each;
        }
        return std::nullopt;
    }

    /// With the limit behind it, where one is known.
    [[nodiscard]] Excuse because(Hindrance hindrance) const {
        for (const Allowance& each : evidence_.allowances) {
            if (hindranceOf(each.resource) == hindrance && pinches(each)) return {hindrance, each};
        }
        // These three are unlimited unless somebody set them.
        for (const Resource resource : {Resource::AddressSpace, Resource::FileSize, Resource::CpuTime}) {
            if (hindranceOf(resource) == hindrance) return {hindrance, limit(resource, false)};
        }
        return {hindrance};
    }

    /// A driver does not send itself these signals.
    [[nodiscard]] std::optional<Excuse> endedFromOutside() const {
        if (cause_.signal == "SIGXFSZ") return because(Hindrance::FileSize);
        if (cause_.signal == "SIGXCPU") return because(Hindrance::CpuTime);
        if (cause_.signal == "SIGKILL") {
            for (const Resource resource : {Resource::CpuTime, Resource::GroupMemory}) {
                if (const auto tight = limit(resource, true)) return Excuse{hindranceOf(resource), tight};
            }
        }
        constexpr std::array sent{"SIGKILL", "SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT"};
        if (cause_.kind != Mishap::Stopped && !includes(sent, cause_.signal)) return std::nullopt;
        return Excuse{Hindrance::Killed};
    }

    /// A wrong name, number, kind or size of arguments.
    [[nodiscard]] bool isMisfit() const {
        return cause_.kind == Mishap::Refused &&
               includes(std::array{-38, -41, -46, -49, -50, -51, -52}, cause_.code);
    }

    [[nodiscard]] std::optional<Excuse> starved() const {
        const auto named = cause_.kind == Mishap::Wrong ? std::nullopt : hindranceNamedIn(evidence_.words);
        if (!named || cause_.memoryToSpare) return std::nullopt;
        Excuse excuse = because(*named);
        // Without room for a library or a thread's stack, the words are those of other troubles.
        const bool ambiguous = *named == Hindrance::Cache || *named == Hindrance::Processes;
        if (const auto tight = tightLimit(); ambiguous && !excuse.limit && tight && !evidence_.cured)
            return Excuse{hindranceOf(tight->resource), tight};
        if (*named == Hindrance::Cache && cause_.kind == Mishap::Absent) return std::nullopt;
        return excuse;
    }

    /// A limit under which drivers fail without a word. None explains a wrong value or a refused size.
    [[nodiscard]] std::optional<Allowance> tightLimit() const {
        const bool refusedSize =
            cause_.kind == Mishap::Refused && includes(std::array{-54, -55, -61}, cause_.code);
        if (cause_.kind == Mishap::Wrong || refusedSize) return std::nullopt;
        for (const Allowance& each : evidence_.allowances) {
            // These show only as a signal, or by a cure.
            if (includes(std::array{Resource::CpuTime, Resource::GroupMemory, Resource::Execution},
                         each.resource))
                continue;
            const bool ofFiles = each.resource == Resource::FileSize || each.resource == Resource::Disk;
            if (pinches(each) && (!ofFiles || cause_.kind != Mishap::Absent)) return each;
        }
        return std::nullopt;
    }

    const Evidence& evidence_;
    const Cause& cause_;
};

}  // namespace

bool isTight(const Allowance& allowance) {
    // A CPU's driver starts a thread for each core, and each reserves a stack and an arena.
    const std::uint64_t cores = std::thread::hardware_concurrency();
    switch (allowance.resource) {
    case Resource::AddressSpace: return allowance.amount < (2 * gibi) + (cores * 128 * mebi);
    case Resource::Data: return allowance.amount < gibi + (cores * 16 * mebi);
    case Resource::GroupMemory: return allowance.amount < gibi;
    case Resource::Stack: return allowance.amount < mebi;
    case Resource::FileSize:
    case Resource::Disk: return allowance.amount < 16 * mebi;
    case Resource::CpuTime: return allowance.amount <= 60;
    case Resource::OpenFiles: return allowance.amount < 64;
    case Resource::Processes:
    case Resource::GroupProcesses: return allowance.amount < 32 + (4 * cores);
    case Resource::Execution: break;
    }
    return true;
}

bool isLegalRefusal(const Cause& cause) {
    if ((cause.kind != Mishap::Refused && cause.kind != Mishap::NotBuilt) || cause.memoryToSpare)
        return false;
    // NVIDIA answers CL_INVALID_DEVICE for a card that another process holds in exclusive mode.
    const bool exclusive = cause.call == "clCreateContext" && cause.code == -33;
    return exclusive || cause.call == "clSVMAlloc" ||
           includes(std::array{-2, -4, -5, outOfHostMemory}, cause.code);
}

std::optional<Excuse> excuseFor(const Evidence& evidence) {
    auto excuse = Judge(evidence).excuse();
    if (!excuse) return excuse;
    excuse->cured = evidence.cured;
    excuse->words = shortened(trimmed(evidence.words), 4 * kibi);
    return excuse;
}

}  // namespace clscope::catalog
