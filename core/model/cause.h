#pragma once

#include "core/base/allowance.h"
#include "core/base/text.h"

// Why work went wrong, as values that rules can read. catalog::excuseFor() decides from them who is to blame.

namespace clscope {

enum class Mishap : std::uint8_t {
    Refused,    ///< A call gave an error code, or null.
    NotBuilt,   ///< A program was refused.
    Wrong,      ///< A kernel ran, with a wrong result.
    NotRun,     ///< Every call succeeded, and the outputs are untouched.
    Silent,     ///< A kernel's printf gave no text at all.
    Absent,     ///< A library, platform or device was not there.
    Signalled,  ///< A signal or an exception ended the process.
    Exited,
    Hung,
    Stopped,  ///< The process was stopped, and not continued.
};
constexpr auto namesOf(Mishap /*tag*/) {
    return enumNames("refused", "not_built", "wrong", "not_run", "silent", "absent", "signalled", "exited",
                     "hung", "stopped");
}

struct Cause {
    Mishap kind = Mishap::Wrong;
    /// Empty for a query.
    std::string call;
    /// The call's error, or the exit status.
    std::int64_t code = 0;
    std::string signal;
    /// How long it was waited for.
    double seconds = 0;
    /// A refusal that repeated far below the memory known to be free.
    bool memoryToSpare = false;

    [[nodiscard]] bool isDeath() const { return kind >= Mishap::Signalled; }

    bool operator==(const Cause&) const = default;
};

/// `what` as a sentence. The name of a call keeps its case.
std::string sentenceOf(const Cause& cause, const std::string& what);
/// Completes "The driver …" for a death: "crashed (SIGSEGV)".
std::string driversDeath(const Cause& cause);
/// Completes "The process …", and accuses nobody: "was ended by SIGKILL".
std::string processEnd(const Cause& cause);

enum class Hindrance : std::uint8_t {
    Busy,
    Killed,
    Paused,
    Memory,
    FileSize,
    CpuTime,
    OpenFiles,
    Processes,
    Disk,
    Cache,
    Linker,
    PrintsElsewhere,
    Unrepeated,
    Misfit,  ///< A user's scenario does not fit its own kernel.
};
constexpr auto namesOf(Hindrance /*tag*/) {
    return enumNames("busy", "killed", "paused", "memory", "file_size", "cpu_time", "open_files", "processes",
                     "disk", "cache", "linker", "prints_elsewhere", "unrepeated", "misfit");
}

/// Why a failure is not held against the driver.
struct Excuse {
    Hindrance hindrance = Hindrance::Busy;
    std::optional<Allowance> limit;
    /// Whether it worked with another kernel cache.
    bool cured = false;
    /// What happened, in a sentence.
    std::string what;
    /// The end of what the driver printed.
    std::string words;

    bool operator==(const Excuse&) const = default;
};

/// The reason, as the middle of a sentence: "the process ran out of memory (ulimit -v is 488 MiB)".
std::string reasonOf(const Excuse& excuse);
/// The reason and what happened, for a result's detail.
std::string describe(const Excuse& excuse);

}  // namespace clscope
